#pragma once

#include "serialization/json/json_node.h"
#include "serialization/json/text_source.h"

#include <deque>
#include <functional>

namespace fw {

/// One JSON value as people save it: comments and trailing commas are allowed. It points into its `TextSource`,
/// which must stay where it is.
class JsonDocument {
public:
    /// Hands over the elements of one array in the root object as they are read, and forgets them.
    struct Stream {
        std::string_view key;
        std::function<bool(const JsonNode& element)> onElement; ///< Returns false to end the parse early.
        /// Comes first, with the array's offset and its number of elements. May end the parse likewise.
        std::function<bool(std::size_t offset, std::size_t length)> onBegin;
    };

    JsonDocument() = default;
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;

    // Each replaces the content. An error has a line and column, and says "conflict" for git's markers.
    Result<void> parse(TextSource& source, const Stream& stream = {});
    Result<void> parseRange(TextSource& source, std::size_t begin, std::size_t end, const Stream& stream = {});
    /// Reads again the value that an earlier parse found at `offset`.
    Result<void> parseValueAt(const TextSource& source, std::size_t offset);
    /// Several times quicker, for one line as a program prints it. False for a fault and for anything unusual, such as
    /// a comment or a `\u` escape: use `parse` then. It points into the text, which must be valid UTF-8, and does not
    /// look for `repeatedKeys`.
    [[nodiscard]] bool parsePlain(const std::string& line);

    [[nodiscard]] const JsonNode& root() const { return nodes_.front(); }
    /// An error for each key that is given twice in one object. The caller decides whether they matter.
    [[nodiscard]] const std::vector<Diagnostic>& repeatedKeys() const { return repeatedKeys_; }
    [[nodiscard]] bool hasComments() const { return hasComments_; }

private:
    class Builder;
    class PlainParser;

    std::vector<JsonNode> nodes_;
    std::deque<std::string> unescaped_;
    std::vector<Diagnostic> repeatedKeys_;
    bool hasComments_ = false;
    std::vector<std::pair<std::size_t, std::size_t>> arrayLengths_; ///< By offset.
};

struct JsonLinesFault {
    Diagnostic error;
    bool cutOff = false; ///< The last line is unfinished; all before it were read.
};

/// Reads JSON Lines, skipping blank lines and comments. Stops at the first fault, which may be one that `onLine` gives.
[[nodiscard]] std::optional<JsonLinesFault> readJsonLines(TextSource& source,
                                                          const std::function<Result<void>(const JsonNode&)>& onLine);

} // namespace fw
