#pragma once

#include "serialization/json/text_source.h"

// What nlohmann's parser does not do for us: trailing commas, the lengths of arrays, and plain words for its errors.

namespace fw {

struct Prescan {
    bool hasComments = false;
    /// The offset and the length of each array that stands directly in the root and is not empty.
    std::vector<std::pair<std::size_t, std::size_t>> arrays;
};

/// A quick pass ahead of the parser. It blanks trailing commas, which the parser refuses, and counts elements, so that
/// a list of objects is allocated once or refused before it is read.
Prescan prescan(TextSource& source, std::size_t begin, std::size_t end);

/// The offset after the comment that starts at `at`, or `at` itself if no finished one does.
[[nodiscard]] std::size_t skipComment(std::string_view text, std::size_t at);
/// The first offset from `at` that is neither white space nor part of a comment.
[[nodiscard]] std::size_t skipBlanks(std::string_view text, std::size_t at);
/// As `skipBlanks`, and past commas and colons too.
[[nodiscard]] std::size_t skipToToken(std::string_view text, std::size_t at);
/// The offset after the string whose opening quote is at `at`.
[[nodiscard]] std::size_t skipString(std::string_view text, std::size_t at);

struct SyntaxFault {
    std::size_t begin = 0; ///< The range that was being parsed.
    std::size_t end = 0;
    std::size_t token = 0;    ///< Where the offending token starts.
    std::size_t lastRead = 0; ///< Where the parser gave up.
    std::string_view what;    ///< nlohmann's message.
};

[[nodiscard]] Diagnostic explainSyntaxFault(const TextSource& source, const SyntaxFault& fault);

} // namespace fw
