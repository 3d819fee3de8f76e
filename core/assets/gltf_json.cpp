// tinygltf refuses or misreads some valid JSON, so it is given a copy that says the same in a form that it takes.

#include "core/assets/gltf_data.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace fw {

namespace {

/// tinygltf refuses indices without a buffer view, which a sparse accessor need not have. It does not look at a
/// negative accessor, so the number passes through it as one below -1. The same step leads back.
int flippedAccessor(int accessor) {
    return -2 - accessor;
}

/// Those for which tinygltf would silently take the default instead of a fraction.
bool takesInteger(std::string_view key) {
    constexpr std::array<std::string_view, 16> keys{
        "bufferView", "byteOffset", "byteStride", "index",    "indices", "magFilter", "material", "mesh",
        "minFilter",  "mode",       "sampler",    "texCoord", "skin",    "source",    "wrapS",    "wrapT"};
    return std::ranges::find(keys, key) != keys.end();
}

class JsonRewriter {
public:
    explicit JsonRewriter(std::string_view json) : rest_(json) { result_.text.reserve(json.size()); }

    Result<TinyGltfJson> run() {
        while (!rest_.empty()) {
            const char next = rest_.front();
            if (next == '"') {
                copyString();
            } else if (const auto copied = next == '-' || (next >= '0' && next <= '9') ? copyNumber() : copyLetter();
                       !copied) {
                return copied.error();
            }
        }
        return std::move(result_);
    }

private:
    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void copyString() {
        std::size_t end = 1;
        while (end < rest_.size() && rest_[end] != '"') {
            end += rest_[end] == '\\' ? 2 : 1;
        }
        lastString_ = rest_.substr(1, end - 1);
        if (inBuffer("uri") && lastString_.starts_with("data:")) {
            const std::string_view base64 = lastString_.substr(lastString_.find(',') + 1);
            const auto digits =
                std::ranges::count_if(base64, [](char letter) { return letter != '=' && letter != '\\'; });
            embeddedBytes_ = static_cast<std::size_t>(digits) * 3 / 4;
        }
        result_.text += take(end + 1);
    }

    Result<void> copyLetter() {
        const char letter = take(1).front();
        if (letter == '}' && path_.size() == 3 && path_[0] == "buffers") {
            endBuffer();
        }
        result_.text += letter;
        if (letter == '{' || letter == '[') {
            // A key with an escape in it may spell "buffers" too.
            if (path_.size() == 2 && (path_[0] == "buffers" || path_[0].find('\\') != std::string_view::npos)) {
                ++result_.buffers;
            }
            path_.emplace_back();
            if (path_.size() > limits::jsonDepth) { // tinygltf recurses.
                return failure("its JSON is nested over the limit of " + countText(limits::jsonDepth) + " deep");
            }
        } else if ((letter == '}' || letter == ']') && !path_.empty()) {
            path_.pop_back();
        } else if (letter == ':' && !path_.empty()) {
            path_.back() = lastString_;
            if (path_.size() == 1 && lastString_ == "buffers") { // Of a repeated key, the last counts.
                result_.bufferLengths.clear();
            }
        }
        return {};
    }

    /// glTF lets an integer be written as 4.0 or 4e0.
    Result<void> copyNumber() {
        const std::string_view spelt = take(rest_.find_first_not_of("0123456789+-.eE"));
        double number = 0;
        const auto read = std::from_chars(spelt.data(), spelt.data() + spelt.size(), number);
        const bool valid = read.ec == std::errc() && read.ptr == spelt.data() + spelt.size();
        const bool whole = number == std::floor(number);
        const bool inIndices =
            path_.size() == 5 && path_[0] == "meshes" && path_[2] == "primitives" && path_[4] == "indices";
        if (inBuffer("byteLength")) {
            declaredBytes_ = number;
        }
        if ((!whole && !integerKey().empty()) || (inIndices && number < -1)) {
            // It quotes nothing that the file chose, since it is not yet known to be glTF.
            const auto line = std::ranges::count(result_.text, '\n') + 1;
            return failure("in line " + std::to_string(line) + ", " + inQuotes(integerKey()) +
                           " must be a whole number from 0");
        }
        if (valid && whole && std::abs(number) < std::numeric_limits<int>::max()) {
            const auto integer = static_cast<int>(number);
            result_.text += std::to_string(inIndices ? flippedAccessor(integer) : integer);
        } else {
            result_.text += spelt;
        }
        return {};
    }

    /// The key under which the current value must be an integer; empty if it may be anything.
    [[nodiscard]] std::string_view integerKey() const {
        const auto isFreeForm = [](std::string_view key) { return key == "extras" || key == "extensions"; };
        if (path_.size() < 2 || std::ranges::any_of(path_, isFreeForm)) {
            return {};
        }
        const std::string_view outer = path_[path_.size() - 2];
        if (outer == "attributes" || outer == "children" || outer == "nodes") {
            return outer;
        }
        return takesInteger(path_.back()) ? path_.back() : std::string_view();
    }

    [[nodiscard]] bool inBuffer(std::string_view key) const {
        return path_.size() == 3 && path_[0] == "buffers" && path_[2] == key;
    }

    /// glTF lets a data URI be longer than its buffer, and tinygltf does not. Of a repeated key, the last counts.
    void endBuffer() {
        if (declaredBytes_ > 0 && static_cast<double>(embeddedBytes_) > declaredBytes_) {
            result_.text += R"(,"byteLength":)" + std::to_string(embeddedBytes_);
        }
        constexpr double maxExact = 9e15;
        result_.bufferLengths.push_back(static_cast<std::size_t>(std::clamp(declaredBytes_, 0.0, maxExact)));
        declaredBytes_ = 0;
        embeddedBytes_ = 0;
    }

    std::string_view rest_;
    std::string_view lastString_;
    std::vector<std::string_view> path_; ///< For each open object its current key; empty for an array.
    double declaredBytes_ = 0;           ///< Of the buffer that is being copied, like `embeddedBytes_`.
    std::size_t embeddedBytes_ = 0;
    TinyGltfJson result_;
};

} // namespace

Result<TinyGltfJson> rewriteForTinyGltf(std::string_view json) {
    return JsonRewriter(json).run();
}

void restoreIndexAccessors(tinygltf::Model& gltf) {
    for (tinygltf::Mesh& mesh : gltf.meshes) {
        for (tinygltf::Primitive& primitive : mesh.primitives) {
            primitive.indices = primitive.indices < -1 ? flippedAccessor(primitive.indices) : primitive.indices;
        }
    }
}

} // namespace fw
