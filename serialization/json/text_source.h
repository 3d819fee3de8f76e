#pragma once

#include <framewalk/result.h>

#include <filesystem>
#include <string_view>
#include <vector>

namespace fw {

/// A text file as UTF-8 without a byte order mark, which can tell the line and column of an offset.
class TextSource {
public:
    /// For text that is decoded already. Messages call it `name`.
    TextSource(std::string text, std::string name) : text_(std::move(text)), name_(std::move(name)) {}

    [[nodiscard]] static Result<TextSource> decode(std::string bytes, std::string name);
    [[nodiscard]] static Result<TextSource> read(const std::filesystem::path& path, std::size_t maxBytes);

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] const std::string& name() const { return name_; }

    /// Columns count characters, not bytes.
    [[nodiscard]] Diagnostic at(std::size_t offset, std::string message, Severity severity = Severity::Error) const;

    /// Puts a space in place of an ASCII character that a parser should overlook.
    void blank(std::size_t offset) { text_[offset] = ' '; }

private:
    struct Position {
        int line = 1;
        int column = 1;
    };

    [[nodiscard]] Position advance(Position position, std::size_t from, std::size_t to) const;

    std::string text_;
    std::string name_;
    mutable std::vector<Position> cachedPositions_; ///< One for every 512 bytes, so that messages need not rescan.
};

} // namespace fw
