#include "serialization/json/text_source.h"

#include "core/base/text.h"
#include "serialization/json/utf8.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

namespace fw {
namespace {

using namespace std::string_view_literals;

struct WideEncoding {
    std::string_view mark;
    std::size_t unitBytes;
    bool bigEndian;

    [[nodiscard]] char32_t unitAt(std::string_view bytes, std::size_t at) const {
        char32_t unit = 0;
        for (std::size_t index = 0; index < unitBytes; ++index) {
            unit = (unit << 8U) | static_cast<unsigned char>(bytes[at + (bigEndian ? index : unitBytes - 1 - index)]);
        }
        return unit;
    }
};

constexpr std::array<WideEncoding, 4> wideEncodings{{
    {"\xFF\xFE\0\0"sv, 4, false},
    {"\0\0\xFE\xFF"sv, 4, true},
    {"\xFF\xFE"sv, 2, false},
    {"\xFE\xFF"sv, 2, true},
}};

/// Without a mark, the zero bytes give it away, since JSON begins with an ASCII character.
const WideEncoding* detectWideEncoding(std::string_view bytes) {
    for (const WideEncoding& encoding : wideEncodings) {
        if (bytes.size() >= encoding.unitBytes) {
            const char32_t first = encoding.unitAt(bytes, 0);
            if (bytes.starts_with(encoding.mark) || (first >= '\t' && first < 0x80)) {
                return &encoding;
            }
        }
    }
    return nullptr;
}

/// Stops at the first unit that is no character. Gives how many bytes it took.
std::size_t narrow(std::string_view bytes, const WideEncoding& encoding, std::string& out) {
    const std::size_t width = encoding.unitBytes;
    out.reserve(bytes.size() / width);
    for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
        char32_t character = encoding.unitAt(bytes, at);
        if (width == 2 && (character & 0xFC00U) == 0xD800 && at + 4 <= bytes.size() &&
            (encoding.unitAt(bytes, at + 2) & 0xFC00U) == 0xDC00) {
            at += 2;
            character = 0x10000 + ((character & 0x3FFU) << 10U) + (encoding.unitAt(bytes, at) & 0x3FFU);
        }
        if (character > 0x10FFFF || (character >= 0xD800 && character < 0xE000)) {
            return at;
        }
        appendUtf8(out, character);
    }
    return bytes.size() - bytes.size() % width;
}

void dropByteOrderMarks(std::string& text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    std::size_t length = 0;
    while (std::string_view(text).substr(length).starts_with(mark)) {
        length += mark.size();
    }
    text.erase(0, length);
}

} // namespace

Result<TextSource> TextSource::decode(std::string bytes, std::string name, Ending ending) {
    const WideEncoding* encoding = detectWideEncoding(bytes);
    std::string text;
    bool whole = true;
    if (encoding != nullptr) {
        const std::size_t left = bytes.size() - narrow(bytes, *encoding, text);
        whole = left == 0 || (ending == Ending::MayBeCutOff && left < 4); // No character is longer.
    } else {
        text = std::move(bytes);
    }
    dropByteOrderMarks(text);
    TextSource source(std::move(text), std::move(name));
    if (!whole) {
        return source.at(source.text_.size(),
                         "the text is not valid UTF-" + std::to_string(encoding->unitBytes * 8) + " from here on");
    }
    return source;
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
