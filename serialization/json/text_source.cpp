#include "serialization/json/text_source.h"

#include "core/base/encoding.h"
#include "core/base/read_file.h"
#include "core/base/text.h"

#include <algorithm>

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
    while (cachedPositions_.size() <= nearest) {
        const std::size_t to = cachedPositions_.size() * distance;
        cachedPositions_.push_back(to == 0 ? Position{} : advance(cachedPositions_.back(), to - distance, to));
    }
    const Position position = advance(cachedPositions_[nearest], nearest * distance, offset);
    return {severity, name_, position.line, position.column, std::move(message)};
}

} // namespace fw
