#include "serialization/json/text_source.h"

#include "core/base/encoding.h"
#include "core/base/text.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace fw {

Result<TextSource> TextSource::decode(std::string bytes, std::string name) {
    auto text = decodeText(std::move(bytes), name);
    if (!text) {
        return text.error();
    }
    return TextSource(std::move(*text), std::move(name));
}

Result<TextSource> TextSource::read(const std::filesystem::path& path, std::size_t maxBytes) {
    auto bytes = readFileBytes(path, maxBytes);
    if (!bytes) {
        return bytes.error();
    }
    return decode(std::move(*bytes), pathToUtf8(path));
}

TextSource::Position TextSource::advance(Position position, std::size_t from, std::size_t to) const {
    for (std::size_t at = from; at < to; ++at) {
        if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n')) {
            position = {position.line + 1, 1};
        } else if (!continuesUtf8(text_[at])) {
            ++position.column;
        }
    }
    return position;
}

Diagnostic TextSource::at(std::size_t offset, std::string message, Severity severity) const {
    constexpr std::size_t distance = 512;
    offset = std::min(offset, text_.size());
    const std::size_t nearest = offset / distance;
    while (milestones_.size() <= nearest) {
        const std::size_t to = milestones_.size() * distance;
        milestones_.push_back(to == 0 ? Position{} : advance(milestones_.back(), to - distance, to));
    }
    const Position position = advance(milestones_[nearest], nearest * distance, offset);
    return {severity, name_, position.line, position.column, std::move(message)};
}

Result<std::string> readFileBytes(const std::filesystem::path& path, std::size_t maxBytes) {
    const auto refusal = [&](std::string message) { return failure(std::move(message), pathToUtf8(path)); };
    const std::string tooLarge = "the file is larger than the limit of " + countText(maxBytes >> 20U) + " MiB";
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        return refusal("this is a folder, not a file");
    }
    std::string bytes;
    if (const auto size = std::filesystem::file_size(path, error); !error) {
        if (size > maxBytes) {
            return refusal(tooLarge);
        }
        bytes.reserve(size);
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        return refusal("cannot open the file: " + std::generic_category().message(errno));
    }
    std::vector<char> block(std::size_t{1} << 16U);
    while (file.read(block.data(), static_cast<std::streamsize>(block.size())) || file.gcount() > 0) {
        const auto count = static_cast<std::size_t>(file.gcount());
        if (bytes.size() + count > maxBytes) {
            return refusal(tooLarge);
        }
        bytes.append(block.data(), count);
    }
    if (file.bad()) {
        return refusal("cannot read the file: " + std::generic_category().message(errno));
    }
    return bytes;
}

} // namespace fw
