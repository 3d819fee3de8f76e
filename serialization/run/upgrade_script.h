#pragma once

#include <string>
#include <string_view>

namespace fw {

/// Framewalk 0.1.0 ran scripts in any 8-bit encoding and packed them into saved runs. This gives the same program, line
/// for line, as UTF-8: each byte that is not UTF-8 is written as an escape, such as `\xE9`.
[[nodiscard]] std::string escapeLegacyBytes(std::string_view script);

} // namespace fw
