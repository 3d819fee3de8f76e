#include "core/assets/gltf_data.h"
#include "core/base/text.h"

#include <cmath>
#include <cstring>
#include <limits>

namespace fw {

namespace {

/// An accessor without a buffer view can ask for any number of zeros.
constexpr std::size_t maxAccessorElements = 30'000'000;
constexpr std::size_t maxUnbackedElements = 1'000'000;

/// Elements that are known to lie inside their buffer.
struct ElementRun {
    const char* first = nullptr;
    std::size_t stride = 0;

    [[nodiscard]] const char* at(std::size_t index) const { return first + index * stride; }
};

template <class Stored>
double readStored(const char* at, bool normalized) {
    Stored value{};
    std::memcpy(&value, at, sizeof value);
    const auto number = static_cast<double>(value);
    return normalized ? std::max(number / std::numeric_limits<Stored>::max(), -1.0) : number;
}

struct NumberFormat {
    std::size_t bytes = 0; ///< 0 if glTF has no such format.
    double (*read)(const char* at, bool normalized) = nullptr;
    bool isUnsigned = false;
};

NumberFormat numberFormatOf(int componentType) {
    switch (componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return {1, &readStored<std::int8_t>, false};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return {1, &readStored<std::uint8_t>, true};
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return {2, &readStored<std::int16_t>, false};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return {2, &readStored<std::uint16_t>, true};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return {4, &readStored<std::uint32_t>, true};
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return {4, [](const char* at, bool /*normalized*/) { return readStored<float>(at, false); }, false};
    default:
        return {};
    }
}

Result<ElementRun> locateElements(const tinygltf::Model& gltf, int view, std::size_t offset, std::size_t count,
                                  std::size_t elementBytes) {
    const auto bytes = bufferViewBytes(gltf, view);
    if (!bytes) {
        return bytes.error();
    }
    const std::size_t stride = std::max(gltf.bufferViews[view].byteStride, elementBytes);
    const std::size_t room = offset <= bytes->size() ? bytes->size() - offset : 0;
    if (count == 0) {
        return ElementRun{};
    }
    if (room < elementBytes || count - 1 > (room - elementBytes) / stride) {
        return failure("it runs past the end of buffer view " + std::to_string(view));
    }
    return ElementRun{bytes->data() + offset, stride};
}

/// One accessor, checked against its buffers.
class AccessorReader {
public:
    static Result<AccessorReader> open(const tinygltf::Model& gltf, int index) {
        const auto* accessor = itemAt(gltf.accessors, index);
        if (accessor == nullptr) {
            return failure("accessor " + std::to_string(index) + " does not exist");
        }
        AccessorReader reader(*accessor);
        if (const auto located = reader.locate(gltf); !located) {
            return failure("accessor " + std::to_string(index) + ": " + located.error().message);
        }
        return reader;
    }

    [[nodiscard]] std::size_t count() const { return accessor_->count; }
    [[nodiscard]] bool holdsIndices() const { return format_.isUnsigned && width_ == 1 && !accessor_->normalized; }

    /// Calls `store(element, component, number)`; for a sparse element twice, the right value last.
    template <class Store>
    void read(const Store& store) const {
        const auto readElement = [&](std::size_t element, const char* at) {
            for (int component = 0; component < width_; ++component) {
                store(element, component, format_.read(at + component * format_.bytes, accessor_->normalized));
            }
        };
        for (std::size_t element = 0; dense_.first != nullptr && element < count(); ++element) {
            readElement(element, dense_.at(element));
        }
        for (std::size_t index = 0; index < sparseTargets_.size(); ++index) {
            readElement(sparseTargets_[index], sparseValues_.at(index));
        }
    }

private:
    explicit AccessorReader(const tinygltf::Accessor& accessor)
        : accessor_(&accessor), format_(numberFormatOf(accessor.componentType)),
          width_(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type))) {}

    Result<void> locate(const tinygltf::Model& gltf) {
        if (format_.bytes == 0 || width_ < 1 || width_ > 4) {
            return failure("its type does not suit a mesh");
        }
        const bool backed = accessor_->bufferView != -1;
        if (backed) {
            const auto run =
                locateElements(gltf, accessor_->bufferView, accessor_->byteOffset, count(), format_.bytes * width_);
            if (!run) {
                return run.error();
            }
            dense_ = *run;
        }
        if (const std::size_t most = backed ? maxAccessorElements : maxUnbackedElements; count() > most) {
            return failure("it is over the limit of " + countText(most) + " elements");
        }
        return accessor_->sparse.isSparse ? locateSparse(gltf) : Result<void>();
    }

    Result<void> locateSparse(const tinygltf::Model& gltf) {
        const auto& sparse = accessor_->sparse;
        const NumberFormat indexFormat = numberFormatOf(sparse.indices.componentType);
        const auto changed = static_cast<std::size_t>(sparse.count);
        if (!indexFormat.isUnsigned || changed > count()) {
            return failure("its sparse indices have a wrong type or count");
        }
        const auto targets =
            locateElements(gltf, sparse.indices.bufferView, sparse.indices.byteOffset, changed, indexFormat.bytes);
        const auto values =
            locateElements(gltf, sparse.values.bufferView, sparse.values.byteOffset, changed, format_.bytes * width_);
        if (!targets || !values) {
            return targets ? values.error() : targets.error();
        }
        sparseValues_ = *values;
        for (std::size_t index = 0; index < changed; ++index) {
            sparseTargets_.push_back(static_cast<std::size_t>(indexFormat.read(targets->at(index), false)));
            if (sparseTargets_.back() >= count()) {
                return failure("a sparse index is past its last element");
            }
        }
        return {};
    }

    const tinygltf::Accessor* accessor_;
    NumberFormat format_;
    int width_;
    ElementRun dense_;
    std::vector<std::size_t> sparseTargets_;
    ElementRun sparseValues_;
};

} // namespace

Result<std::string_view> bufferViewBytes(const tinygltf::Model& gltf, int view) {
    const auto* range = itemAt(gltf.bufferViews, view);
    const auto* buffer = range != nullptr ? itemAt(gltf.buffers, range->buffer) : nullptr;
    if (buffer == nullptr) {
        return failure("buffer view " + std::to_string(view) + " or its buffer does not exist");
    }
    const std::size_t size = buffer->data.size();
    if (range->byteOffset > size || range->byteLength > size - range->byteOffset) {
        return failure("buffer view " + std::to_string(view) + " runs past the end of its buffer");
    }
    return std::string_view(reinterpret_cast<const char*>(buffer->data.data()) + range->byteOffset, range->byteLength);
}

Result<std::vector<Vec4>> readVectors(const tinygltf::Model& gltf, int accessor) {
    const auto reader = AccessorReader::open(gltf, accessor);
    if (!reader) {
        return reader.error();
    }
    std::vector<Vec4> vectors(reader->count(), Vec4(0, 0, 0, 1));
    reader->read([&](std::size_t element, int component, double number) {
        // Exporters do write NaN for the normals and texture coordinates of collapsed triangles.
        vectors[element][component] = std::isfinite(number) ? static_cast<float>(number) : 0.0F;
    });
    return vectors;
}

Result<std::vector<std::uint32_t>> readIndices(const tinygltf::Model& gltf, int accessor) {
    const auto reader = AccessorReader::open(gltf, accessor);
    if (!reader) {
        return reader.error();
    }
    if (!reader->holdsIndices()) {
        return failure("accessor " + std::to_string(accessor) + ": indices must be unsigned whole numbers");
    }
    std::vector<std::uint32_t> indices(reader->count());
    reader->read([&](std::size_t element, int /*component*/, double number) {
        indices[element] = static_cast<std::uint32_t>(number);
    });
    return indices;
}

} // namespace fw
