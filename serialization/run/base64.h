#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fw {

[[nodiscard]] std::string toBase64(std::string_view bytes);
/// None if it holds any other character than the alphabet's, and padding at the end.
[[nodiscard]] std::optional<std::string> fromBase64(std::string_view text);

} // namespace fw
