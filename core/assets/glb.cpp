#include "core/assets/glb.h"

#include "core/base/text.h"

namespace fw {

namespace {

constexpr std::size_t glbHeaderBytes = 12;
constexpr std::size_t chunkHeaderBytes = 8;
constexpr std::string_view binaryChunkType("BIN\0", 4);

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

void appendWord(std::string& bytes, std::size_t word) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
        bytes += static_cast<char>(word >> shift & 0xFFU);
    }
}

/// An empty chunk is left out.
std::size_t chunkBytes(std::string_view content) {
    return content.empty() ? 0 : chunkHeaderBytes + (content.size() + 3) / 4 * 4;
}

void appendChunk(std::string& bytes, std::string_view type, std::string_view content, char padding) {
    if (!content.empty()) {
        const std::size_t end = bytes.size() + chunkBytes(content);
        appendWord(bytes, chunkBytes(content) - chunkHeaderBytes);
        bytes.append(type).append(content).resize(end, padding);
    }
}

} // namespace

bool isGlb(std::string_view bytes) {
    return bytes.starts_with("glTF");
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
    const auto binary = takeChunk(rest, binaryChunkType);
    if (!binary) {
        return binary.error();
    }
    return GltfChunks{*json, *binary};
}

std::string joinGlb(const GltfChunks& chunks) {
    const std::size_t length = glbHeaderBytes + chunkBytes(chunks.json) + chunkBytes(chunks.binary);
    std::string bytes = "glTF";
    bytes.reserve(length);
    appendWord(bytes, 2);
    appendWord(bytes, length);
    appendChunk(bytes, "JSON", chunks.json, ' ');
    appendChunk(bytes, binaryChunkType, chunks.binary, '\0');
    return bytes;
}

} // namespace fw
