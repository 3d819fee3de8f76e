#pragma once

#include <string>
#include <string_view>

namespace fw {

void appendUtf8(std::string& out, char32_t character);

/// The bytes of the character that starts `text`, which must not be empty; 0 if that is not valid UTF-8.
[[nodiscard]] std::size_t utf8Length(std::string_view text);

[[nodiscard]] inline bool continuesUtf8(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

} // namespace fw
