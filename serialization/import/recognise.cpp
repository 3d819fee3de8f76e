#include "core/base/encoding.h"
#include "serialization/import/import.h"

#include <algorithm>
#include <fstream>
#include <set>
#include <utility>

namespace fw {

namespace {

/// Finds the keys of a JSON file's root object without parsing it, so that a damaged or huge file is no obstacle.
class RootKeyScanner {
public:
    explicit RootKeyScanner(std::istream& in) : decoder_(in) {}

    /// None at the root's end, or if it is no object.
    std::optional<std::string> nextKey() {
        std::string text;
        for (int letter = next(); letter != EOF; letter = next()) {
            if (letter == '/') {
                skipComment();
            } else if (depth_ == 0 && letter != '{' && letter > ' ') {
                break;
            } else if (letter == '"') {
                text = readString();
            } else if (letter == ':' && depth_ == 1) {
                return text;
            } else if (letter == '{' || letter == '[') {
                ++depth_;
            } else if ((letter == '}' || letter == ']') && --depth_ == 0) {
                break;
            }
        }
        return std::nullopt;
    }

private:
    int next() {
        if (unread_.empty()) {
            unread_ = decoder_.read();
        }
        if (unread_.empty()) {
            return EOF;
        }
        const auto byte = static_cast<unsigned char>(unread_.front());
        unread_.remove_prefix(1);
        return byte;
    }

    std::string readString() {
        constexpr std::size_t longestKey = 32;
        std::string text;
        for (int letter = next(); letter != EOF && letter != '"'; letter = next()) {
            if (letter == '\\') {
                next();
            } else if (text.size() < longestKey) {
                text += static_cast<char>(letter);
            }
        }
        return text;
    }

    void skipComment() {
        const bool isBlock = next() == '*';
        for (int before = 0, letter = next(); letter != EOF; before = std::exchange(letter, next())) {
            if (isBlock ? before == '*' && letter == '/' : letter == '\n') {
                return;
            }
        }
    }

    TextDecoder decoder_;
    std::string_view unread_;
    std::size_t depth_ = 0;
};

std::optional<ImportFormat> formatWithKeys(const std::set<std::string>& keys) {
    const auto hasAny = [&](std::initializer_list<const char*> marks) {
        return std::any_of(marks.begin(), marks.end(), [&](const char* mark) { return keys.contains(mark); });
    };
    if (hasAny({"$GMRoom", "instanceCreationOrder", "instanceCreationOrderIDs", "roomSettings", "parentRoom"})) {
        return ImportFormat::GameMakerRoom;
    }
    if (hasAny({"$GMProject", "RoomOrderNodes", "RoomOrder", "resources"})) {
        return ImportFormat::GameMakerProject;
    }
    if (hasAny({"conf", "graph"})) {
        return ImportFormat::Pyrite64Scene;
    }
    if (hasAny({"romName", "sceneIdOnBoot", "pathN64Inst"})) {
        return ImportFormat::Pyrite64Project;
    }
    if (hasAny({"asset", "accessors", "bufferViews", "meshes"})) {
        return ImportFormat::Gltf;
    }
    return std::nullopt;
}

} // namespace

std::optional<ImportFormat> recogniseImport(const std::filesystem::path& file) {
    std::error_code error;
    std::ifstream stream;
    if (std::filesystem::is_regular_file(file, error)) { // Looking into a pipe would use it up.
        stream.open(file, std::ios::binary);
    }
    std::string magic(4, ' ');
    if (!stream.read(magic.data(), 4).seekg(0)) {
        return std::nullopt;
    }
    if (magic == "glTF") {
        return ImportFormat::Gltf;
    }
    constexpr std::size_t mostKeys = 1000;
    std::set<std::string> keys;
    RootKeyScanner scanner(stream);
    for (auto key = scanner.nextKey(); key && keys.size() < mostKeys; key = scanner.nextKey()) {
        if (*key == "format" || *key == "objects") {
            return std::nullopt;
        }
        keys.insert(*key);
    }
    return formatWithKeys(keys);
}

} // namespace fw
