#pragma once

#include "serialization/json/json_document.h"

#include <array>
#include <iosfwd>
#include <memory>

namespace fw {

/// Opens a trace for reading. It may be a pipe.
[[nodiscard]] Result<std::unique_ptr<std::istream>> openTraceFile(const std::filesystem::path& path);

/// Reads a trace one line at a time, since it can outgrow memory. Blank lines are skipped.
class TraceLines {
public:
    enum class Found : std::uint8_t { Record, BadLine, CutOff, End };

    TraceLines(std::istream& in, std::string fileName);
    ~TraceLines();

    Found next();

    /// These hold until the next line is read.
    [[nodiscard]] const JsonNode& record() const { return document_.root(); }
    [[nodiscard]] std::string_view text() const { return source_ ? source_->text() : std::string_view(); }
    [[nodiscard]] const Diagnostic& fault() const { return fault_; } ///< Of a bad or cut line.
    [[nodiscard]] int lineNumber() const { return line_; }
    [[nodiscard]] const std::string& fileName() const { return fileName_; }
    [[nodiscard]] Diagnostic here(std::string message, Severity severity) const;

private:
    bool fill(); ///< Whether any byte is left; `unread_` then has some.
    bool readLine(std::string& line);
    [[nodiscard]] Result<void> parse(std::string line);

    std::istream* in_;
    std::unique_ptr<std::istream> decoded_; ///< Takes the place of a stream that is not UTF-8.
    std::array<char, 4096> chunk_{};
    std::string_view unread_; ///< The end of `chunk_`.
    std::string fileName_;
    int line_ = 0;
    bool unfinished_ = false; ///< The line has no line break, and is the last that is read.
    std::optional<TextSource> source_;
    JsonDocument document_;
    Diagnostic fault_;
};

} // namespace fw
