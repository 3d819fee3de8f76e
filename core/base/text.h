#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fw {

/// The shortest text that reads back as the same number, whatever the locale.
[[nodiscard]] std::string numberText(double number);
/// `2,000,000`
[[nodiscard]] std::string countText(std::size_t count);
/// `1 object`, `2 objects`
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// In double quotes, cut short if it is long.
[[nodiscard]] std::string inQuotes(std::string_view text);
/// `; did you mean "x"?` if one of `known` is close to `typed`, else nothing.
[[nodiscard]] std::string didYouMean(std::string_view typed, std::span<const std::string_view> known);
/// The `name` of each item, as `didYouMean` takes them.
template <class Items>
[[nodiscard]] std::vector<std::string_view> listNames(const Items& items) {
    std::vector<std::string_view> names;
    names.reserve(std::size(items));
    for (const auto& item : items) {
        names.emplace_back(item.name);
    }
    return names;
}

/// `a, b, c`
template <class Texts>
[[nodiscard]] std::string joined(const Texts& texts, std::string_view separator = ", ") {
    std::string all;
    std::string_view next;
    for (const auto& text : texts) {
        all.append(next).append(text);
        next = separator;
    }
    return all;
}

/// Changes only A to Z, whatever the locale.
[[nodiscard]] std::string lowerCased(std::string text);
/// With its first letter in upper case, if that is one of a to z.
[[nodiscard]] std::string capitalized(std::string text);
/// As `text.find(lowerCase)`, but A to Z in `text` count as lower case.
[[nodiscard]] std::size_t findIgnoringCase(std::string_view text, std::string_view lowerCase);

[[nodiscard]] std::filesystem::path pathFromUtf8(std::string_view text);
[[nodiscard]] std::string pathToUtf8(const std::filesystem::path& path);

} // namespace fw
