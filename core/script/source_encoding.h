#pragma once

#include <optional>
#include <string_view>

namespace fw::lua {

/// The line of the first byte that is not UTF-8. Comments may hold any bytes, since nothing reads them.
[[nodiscard]] std::optional<int> firstLineNotUtf8(std::string_view source);

} // namespace fw::lua
