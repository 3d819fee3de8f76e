#pragma once

// Only this folder's sources include this header, and with it tinygltf.

#include "core/assets/model.h"

#include <tiny_gltf.h>

#include <map>

namespace fw {

/// A mesh where a node of the default scene puts it.
struct PlacedMesh {
    int node = 0;
    int mesh = 0;
    Mat4 matrix{1};
    bool hidden = false; ///< By `KHR_node_visibility`, on that node or above it.
};

/// What tinygltf parsed. It checks hardly any index or length, so every use must.
struct GltfData {
    std::string name; ///< For messages.
    tinygltf::Model gltf;
    std::vector<PlacedMesh> placed;
    std::vector<FilePath> bufferFiles;
    std::vector<Diagnostic> warnings;

    std::map<int, std::shared_ptr<const Image>> images; ///< Those decoded so far; null for one that could not be.
    std::size_t imageBytes = 0;
};

/// Null if the index is out of range.
template <class T>
[[nodiscard]] const T* itemAt(const std::vector<T>& items, int index) {
    return index >= 0 && static_cast<std::size_t>(index) < items.size() ? &items[index] : nullptr;
}

// These give null for what is not there.

[[nodiscard]] inline const tinygltf::Value* memberOf(const tinygltf::Value* object, const std::string& key) {
    return object != nullptr && object->Has(key) ? &object->Get(key) : nullptr;
}

[[nodiscard]] inline const tinygltf::Value* extensionOf(const tinygltf::ExtensionMap& extensions,
                                                        const std::string& name) {
    const auto found = extensions.find(name);
    return found != extensions.end() ? &found->second : nullptr;
}

// Errors from these name no file.

struct TinyGltfJson {
    std::string text;
    std::size_t buffers = 0;                ///< No fewer than it has.
    std::vector<std::size_t> bufferLengths; ///< Each buffer's `byteLength`; 0 where it has no valid one.
};
/// After tinygltf has parsed the text, call `restoreIndexAccessors`.
[[nodiscard]] Result<TinyGltfJson> rewriteForTinyGltf(std::string_view json);
void restoreIndexAccessors(tinygltf::Model& gltf);

/// Images stay encoded.
[[nodiscard]] Result<std::shared_ptr<GltfData>> parseGltf(const FilePath& file, const FileReader& read);
[[nodiscard]] Result<std::vector<PlacedMesh>> placeMeshes(const tinygltf::Model& gltf);

[[nodiscard]] Result<std::string_view> bufferViewBytes(const tinygltf::Model& gltf, int view);
/// Missing components are 0, but the fourth is 1.
[[nodiscard]] Result<std::vector<Vec4>> readVectors(const tinygltf::Model& gltf, int accessor);
[[nodiscard]] Result<std::vector<std::uint32_t>> readIndices(const tinygltf::Model& gltf, int accessor);

/// `weights` are those of its morph targets. Points and lines give a primitive without indices.
[[nodiscard]] Result<Primitive> readPrimitive(const tinygltf::Model& gltf, const tinygltf::Primitive& source,
                                              const Mat4& matrix, const std::vector<double>& weights);
/// Which `TEXCOORD_n` the material's base colour texture uses.
[[nodiscard]] int textureCoordinateSet(const tinygltf::Model& gltf, int material);
void applyMaterial(GltfData& data, int material, Primitive& primitive, std::vector<Diagnostic>& warnings);

} // namespace fw
