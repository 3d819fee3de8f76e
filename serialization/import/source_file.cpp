#include "serialization/import/source_file.h"

#include "core/base/limits.h"
#include "core/base/read_file.h"
#include "core/base/text.h"

#include <algorithm>
#include <set>

namespace fw {

Result<std::string> readSourceBytes(const std::filesystem::path& path) {
    return readRegularFile(path, pathToUtf8(path), limits::sceneFileBytes);
}

Result<std::unique_ptr<SourceFile>> SourceFile::read(const std::filesystem::path& path) {
    auto bytes = readSourceBytes(path);
    return bytes ? parse(std::move(*bytes), pathToUtf8(path)) : bytes.error();
}

Result<std::unique_ptr<SourceFile>> SourceFile::parse(std::string bytes, std::string name) {
    auto text = TextSource::decode(std::move(bytes), std::move(name));
    if (!text) {
        return text.error();
    }
    std::unique_ptr<SourceFile> file(new SourceFile(std::move(*text)));
    if (const auto parsed = file->document_.parse(file->text_); !parsed) {
        return parsed.error();
    }
    if (!file->root().isObject()) {
        return file->expected("a JSON object", file->root(), file->root());
    }
    return file;
}

Diagnostic SourceFile::errorAt(const JsonNode& node, std::string message) const {
    return text_.at(node.offset, std::move(message));
}

Diagnostic SourceFile::expected(const std::string& what, const JsonNode& node, const JsonNode& parent) const {
    return node ? errorAt(node, "expected " + what + ", found " + node.description())
                : errorAt(parent, "expected " + what + ", but it is missing");
}

Result<void> SourceFile::checkNumbers(const JsonNode& object, std::initializer_list<std::string_view> names,
                                      std::size_t length) const {
    for (const std::string_view name : names) {
        const JsonNode& member = object[name];
        const bool fits = length == 0 ? member.isNumber() : member.isArray() && member.size == length;
        for (const JsonNode& element : member) {
            if (fits && !element.isNumber()) {
                return expected("a number in " + inQuotes(name), element, member);
            }
        }
        if (member && !fits) {
            const std::string what = length == 0 ? "a number" : std::to_string(length) + " numbers";
            return expected(what + " for " + inQuotes(name), member, object);
        }
    }
    return {};
}

Result<void> SourceFile::checkLists(const JsonNode& object, std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
        if (const JsonNode& member = object[name]; member && !member.isArray() && !member.isNull()) {
            return expected("a list for " + inQuotes(name), member, object);
        }
    }
    return {};
}

int integerIn(const JsonNode& node, int fallback) {
    return static_cast<int>(std::clamp(node.numberOr(fallback), -1e9, 1e9));
}

glm::dquat quaternionOf(DVec4 parts) {
    return glm::normalize(glm::dquat(parts.w, parts.x, parts.y, parts.z));
}

bool fitsInAScene(const JsonNode& node, int levels) {
    std::set<std::string_view> keys;
    for (const JsonNode& part : node) {
        if (levels == 0 || (node.isObject() && !keys.insert(part.key).second) || !fitsInAScene(part, levels - 1)) {
            return false;
        }
    }
    return true;
}

std::vector<std::filesystem::path> listFolder(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        entries.push_back(at->path());
    }
    std::sort(entries.begin(), entries.end());
    return entries;
}

std::filesystem::path sourceFolderOf(const std::filesystem::path& file) {
    std::error_code error;
    return std::filesystem::absolute(file, error).lexically_normal().parent_path();
}

} // namespace fw
