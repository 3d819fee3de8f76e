#include "core/assets/model.h"

#include "core/assets/gltf_data.h"
#include "core/assets/gltf_extensions.h"
#include "core/base/text.h"

#include <glm/common.hpp>

#include <algorithm>

namespace fw {

namespace {

// Nodes and primitives may share one large accessor any number of times.
constexpr std::size_t maxModelElements = 30'000'000;
constexpr std::size_t maxModelPrimitives = 1'000'000;

struct PlacedPrimitive {
    const tinygltf::Primitive* source;
    const Mat4* matrix;
    const std::vector<double>* weights; ///< Of its morph targets.
    bool hidden = false;
};

const std::vector<tinygltf::Primitive>& primitivesOf(const GltfData& data, const PlacedMesh& placed) {
    return data.gltf.meshes[placed.mesh].primitives;
}

std::size_t countPlacedPrimitives(const GltfData& data) {
    std::size_t count = 0;
    for (const PlacedMesh& placed : data.placed) {
        count += primitivesOf(data, placed).size();
    }
    return count;
}

Result<std::vector<PlacedPrimitive>> primitivesOfPart(const GltfData& data, int part) {
    static const Mat4 unmoved(1);
    std::vector<PlacedPrimitive> found;
    if (const auto* mesh = itemAt(data.gltf.meshes, part)) {
        for (const auto& primitive : mesh->primitives) {
            found.push_back({&primitive, &unmoved, &mesh->weights});
        }
        return found;
    }
    auto number = static_cast<int>(data.gltf.meshes.size());
    for (const PlacedMesh& placed : data.placed) {
        const auto& ownWeights = data.gltf.nodes[placed.node].weights;
        const auto& weights = ownWeights.empty() ? data.gltf.meshes[placed.mesh].weights : ownWeights;
        for (const auto& primitive : primitivesOf(data, placed)) {
            if (part == -1 || part == number) {
                found.push_back({&primitive, &placed.matrix, &weights, placed.hidden});
            }
            ++number;
        }
    }
    if (part != -1 && found.empty()) {
        return failure("it has no part " + std::to_string(part));
    }
    return found;
}

/// Known before anything is allocated for it.
std::size_t claimedElements(const tinygltf::Model& gltf, const PlacedPrimitive& placed) {
    const tinygltf::Primitive& primitive = *placed.source;
    const auto countOf = [&](int index) {
        const auto* accessor = itemAt(gltf.accessors, index);
        return accessor != nullptr ? std::min(accessor->count, maxModelElements) : 0;
    };
    const auto positions = primitive.attributes.find("POSITION");
    const std::size_t vertices = positions != primitive.attributes.end() ? countOf(positions->second) : 0;
    const auto morphs = std::ranges::count_if(*placed.weights, [](double weight) { return weight != 0; });
    return countOf(primitive.indices) + vertices * (1 + static_cast<std::size_t>(morphs));
}

/// Adds the bounds. Refuses a model without triangles, which has none.
Result<Model> withBounds(Result<Model> model, const std::string& name) {
    if (!model) {
        return model;
    }
    if (model->primitives.empty()) {
        return failure("it has no triangles; points and lines are not drawn", name);
    }
    model->min = model->max = model->primitives.front().positions.front();
    for (const Primitive& primitive : model->primitives) {
        for (const Vec3& position : primitive.positions) {
            model->min = glm::min(model->min, position);
            model->max = glm::max(model->max, position);
        }
    }
    return model;
}

} // namespace

Result<ModelFile> ModelFile::open(const FilePath& file, const FileReader& read) {
    auto data = parseGltf(file, read);
    if (!data) {
        return failure(data.error().message, file.path);
    }
    if (countPlacedPrimitives(**data) > maxModelPrimitives) {
        return failure("it is over the limit of " + countText(maxModelPrimitives) + " primitives", file.path);
    }
    return ModelFile(std::move(*data));
}

Result<Model> ModelFile::load(int part) const {
    return withBounds(assemble(part, true), data_->name);
}

Result<Model> ModelFile::loadGeometry(int part) const {
    return withBounds(assemble(part, false), data_->name);
}

Result<Model> ModelFile::assemble(int part, bool textured) const {
    const auto sources = primitivesOfPart(*data_, part);
    if (!sources) {
        return failure(sources.error().message, data_->name);
    }
    std::size_t elements = 0;
    for (const PlacedPrimitive& placed : *sources) {
        elements += claimedElements(data_->gltf, placed);
    }
    if (elements > maxModelElements) {
        return failure("it is over the limit of " + countText(maxModelElements) + " vertices and indices", data_->name);
    }

    Model model;
    for (const std::string& extension : data_->gltf.extensionsRequired) {
        // Every material is reduced to its base colour, so one more of its effects is not worth a standing warning.
        if (!isSupportedExtension(extension) && !extension.starts_with("KHR_materials_")) {
            model.warnings.push_back({Severity::Warning, data_->name, 0, 0, requiredExtensionText(extension)});
        }
    }
    for (const PlacedPrimitive& placed : *sources) {
        auto primitive = readPrimitive(data_->gltf, *placed.source, *placed.matrix, *placed.weights);
        if (!primitive) {
            return failure(primitive.error().message, data_->name);
        }
        if (primitive->indices.empty()) {
            continue;
        }
        primitive->hidden = placed.hidden;
        if (textured) {
            applyMaterial(*data_, placed.source->material, *primitive, model.warnings);
        }
        model.primitives.push_back(std::move(*primitive));
    }
    if (model.primitives.size() < sources->size()) {
        model.warnings.push_back({Severity::Warning, data_->name, 0, 0, "its points and lines are not drawn"});
    }
    return model;
}

Result<bool> ModelFile::hasTriangles(int mesh) const {
    const auto model = assemble(mesh, false);
    return model ? Result<bool>(!model->primitives.empty()) : model.error();
}

std::optional<Mat4> ModelFile::skinPlacement(int node) const {
    const auto* source = itemAt(data_->gltf.nodes, node);
    if (source == nullptr || source->skin < 0) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(data_->placed, node, &PlacedMesh::node);
    return found != data_->placed.end() ? std::optional(found->matrix) : std::nullopt;
}

std::vector<int> ModelFile::partsWhere(const PartFilter& accepts) const {
    std::vector<int> parts;
    bool acceptedAll = true;
    auto number = static_cast<int>(data_->gltf.meshes.size());
    for (const PlacedMesh& placed : data_->placed) {
        const std::size_t before = parts.size();
        for (const auto& primitive : primitivesOf(*data_, placed)) {
            const auto* material = itemAt(data_->gltf.materials, primitive.material);
            if (accepts(data_->gltf.nodes[placed.node].name, material != nullptr ? material->name : std::string())) {
                parts.push_back(number);
            }
            ++number;
        }
        const bool wholeMesh = parts.size() - before == primitivesOf(*data_, placed).size();
        if (wholeMesh && placed.matrix == Mat4(1)) {
            parts.resize(before);
            parts.push_back(placed.mesh);
        }
        acceptedAll = acceptedAll && wholeMesh;
    }
    return acceptedAll ? std::vector{-1} : parts;
}

const std::vector<FilePath>& ModelFile::bufferFiles() const {
    return data_->bufferFiles;
}

const std::vector<Diagnostic>& ModelFile::warnings() const {
    return data_->warnings;
}

Result<Model> loadModel(const FilePath& file, int part, const FileReader& read) {
    const auto opened = ModelFile::open(file, read);
    return opened ? opened->load(part) : opened.error();
}

} // namespace fw
