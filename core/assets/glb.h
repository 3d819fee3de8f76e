#pragma once

#include <framewalk/result.h>

#include <string_view>

namespace fw {

/// Views into the bytes of a glTF file.
struct GltfChunks {
    std::string_view json;
    std::string_view binary; ///< Empty unless it is a `.glb` with a binary chunk.
};

[[nodiscard]] bool isGlb(std::string_view bytes);

/// Checks a `.glb`'s header and chunks against its length. Any other file is all JSON.
[[nodiscard]] Result<GltfChunks> splitGltf(std::string_view bytes);
/// A `.glb` of these chunks, which must come to less than 4 GiB.
[[nodiscard]] std::string joinGlb(const GltfChunks& chunks);

} // namespace fw
