#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace fw {

/// The shortest text that reads back as the same number, whatever the locale.
[[nodiscard]] std::string numberText(double number);
/// `2,000,000`
[[nodiscard]] std::string countText(std::size_t count);
/// In double quotes, cut short if it is long.
[[nodiscard]] std::string inQuotes(std::string_view text);
/// `; did you mean "x"?` if one of `known` is close to `typed`, else nothing.
[[nodiscard]] std::string didYouMean(std::string_view typed, std::span<const std::string_view> known);
/// Changes only A to Z, whatever the locale.
[[nodiscard]] std::string lowerCased(std::string text);

[[nodiscard]] std::filesystem::path pathFromUtf8(std::string_view text);
[[nodiscard]] std::string pathToUtf8(const std::filesystem::path& path);

} // namespace fw
