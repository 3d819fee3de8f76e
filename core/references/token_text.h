#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fw {

[[nodiscard]] bool isStringToken(std::string_view token);
/// True for a keyword too.
[[nodiscard]] bool isNameToken(std::string_view token);
[[nodiscard]] bool isKeywordToken(std::string_view token);

/// Nothing for another kind of token, or a string that Lua refuses.
[[nodiscard]] std::optional<std::string> decodeString(std::string_view token);
[[nodiscard]] std::string encodeString(std::string_view text, char quote);

} // namespace fw
