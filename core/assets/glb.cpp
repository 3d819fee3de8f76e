#include "core/assets/glb.h"

#include "core/scene/text.h"

namespace fw {

namespace {

constexpr std::size_t glbHeaderBytes = 12;
constexpr std::size_t chunkHeaderBytes = 8;

std::uint32_t wordAt(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    for (std::size_t index = 4; index-- > 0;) {
        word = word << 8U | static_cast<unsigned char>(bytes[offset + index]);
    }
    return word;
}

/// Takes the first chunk off `rest`, and gives its content if it is of that type.
Result<std::string_view> takeChunk(std::string_view& rest, std::string_view type) {
    if (rest.size() < chunkHeaderBytes || wordAt(rest, 0) > rest.size() - chunkHeaderBytes) {
        return failure("the file is damaged: a chunk runs past its end");
    }
    const std::string_view content = rest.substr(chunkHeaderBytes, wordAt(rest, 0));
    const bool wanted = rest.substr(4, 4) == type;
    rest.remove_prefix(chunkHeaderBytes + content.size());
    return wanted ? content : std::string_view();
}

} // namespace

bool isGlb(std::string_view bytes) {
    return bytes.starts_with("glTF");
}

bool isCompressionExtension(std::string_view name) {
    return name == "KHR_draco_mesh_compression" || name.ends_with("_meshopt_compression");
}

Result<GltfChunks> splitGltf(std::string_view bytes) {
    if (!isGlb(bytes)) {
        return GltfChunks{bytes, {}};
    }
    if (bytes.size() < glbHeaderBytes) {
        return failure("the file is cut short inside its header");
    }
    if (const std::uint32_t version = wordAt(bytes, 4); version != 2) {
        return failure("this is glTF version " + std::to_string(version) + "; only version 2 can be read");
    }
    const std::size_t length = std::max<std::size_t>(wordAt(bytes, 8), glbHeaderBytes);
    if (length > bytes.size()) {
        return failure("the file is cut short: it has " + countText(bytes.size()) + " of " + countText(length) +
                       " bytes");
    }
    std::string_view rest = bytes.substr(glbHeaderBytes, length - glbHeaderBytes);
    const auto json = takeChunk(rest, "JSON");
    if (!json) {
        return json.error();
    }
    if (json->empty()) {
        return failure("the file is damaged: its first chunk is not JSON");
    }
    if (rest.empty()) {
        return GltfChunks{*json, {}};
    }
    const auto binary = takeChunk(rest, std::string_view("BIN\0", 4));
    if (!binary) {
        return binary.error();
    }
    return GltfChunks{*json, *binary};
}

} // namespace fw
