#pragma once

#include <string>
#include <string_view>
#include <vector>

// JSON as pieces of its text, so that what a merge does not change keeps its layout, its spelling and its comments. The
// text must be valid, have only `\n` for line breaks, and outlive the pieces.

namespace fw {

/// A member or an element.
struct JsonItem {
    std::string lead;      ///< The blanks and comments ahead of it.
    std::string key;       ///< Decoded.
    std::string_view head; ///< From a member's key up to its value.
    std::string_view value;
    std::string tail; ///< The comments that end its line.
};

struct JsonItems {
    bool isObject = false;
    std::string opening; ///< The comments that end the first bracket's line.
    std::vector<JsonItem> items;
    std::string closing;
    bool hasTrailingComma = false;

    [[nodiscard]] const JsonItem* find(std::string_view key) const;
};

/// No items for anything but an object or an array.
[[nodiscard]] JsonItems splitItems(std::string_view value);
[[nodiscard]] std::string joinItems(const JsonItems& container);

/// The value that starts at the first token.
[[nodiscard]] std::string_view firstValueIn(std::string_view text);
/// Empty if there is none.
[[nodiscard]] std::string_view memberValue(std::string_view object, std::string_view key);
/// A string's content; empty for any other value.
[[nodiscard]] std::string stringContent(std::string_view value);
[[nodiscard]] std::string stringLiteral(std::string_view content);

[[nodiscard]] std::vector<std::string_view> commentsInText(std::string_view text);
/// Adds blanks and comments, with a line break first if `text` ends in a line comment, whose start is at or after
/// `from`.
void appendAfterComments(std::string& text, std::size_t from, std::string_view more);

} // namespace fw
