#pragma once

#include "serialization/json/json_syntax.h"

#include <algorithm>

namespace fw::test {

/// The comments of a text that is valid JSON but for them, sorted. Their line breaks are left out, since a save
/// changes those to LF.
[[nodiscard]] inline std::vector<std::string> commentsIn(std::string_view text) {
    std::vector<std::string> comments;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = skipComment(text, at);
        if (end > at) {
            std::erase_if(comments.emplace_back(text.substr(at, end - at)),
                          [](char letter) { return letter == '\r' || letter == '\n' || letter == '\0'; });
        }
        at = text[at] == '"' ? skipString(text, at) : std::max(end, at + 1);
    }
    std::ranges::sort(comments);
    return comments;
}

} // namespace fw::test
