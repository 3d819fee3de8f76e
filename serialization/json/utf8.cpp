#include "serialization/json/utf8.h"

#include <array>

namespace fw {
namespace {

std::size_t encodedLength(char32_t character) {
    return character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
}

} // namespace

void appendUtf8(std::string& out, char32_t character) {
    constexpr std::array<char32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    std::size_t following = encodedLength(character) - 1;
    out += static_cast<char>(leads[following] | (character >> (6 * following)));
    while (following-- > 0) {
        out += static_cast<char>(0x80U | ((character >> (6 * following)) & 0x3FU));
    }
}

std::size_t utf8Length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC0 || lead >= 0xF8 || text.size() < length) {
        return 0;
    }
    char32_t character = lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if (!continuesUtf8(byte)) {
            return 0;
        }
        character = (character << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    const bool surrogate = character >= 0xD800 && character < 0xE000;
    return surrogate || character > 0x10FFFF || encodedLength(character) != length ? 0 : length;
}

} // namespace fw
