#pragma once

#include "core/base/encoding.h"
#include "serialization/json/json_document.h"

#include <iosfwd>
#include <memory>

namespace fw {

class SearchProgress;

/// Opens a trace for reading. It may be a pipe. A `progress` counts its bytes, and once that is cancelled the stream
/// ends.
[[nodiscard]] Result<std::unique_ptr<std::istream>> openTraceFile(const std::filesystem::path& path,
                                                                  SearchProgress* progress = nullptr);

/// The lines in the first 64 KiB of a file's decoded text, without blank ones, for telling a trace from a scene. The
/// last may be cut short. None for a pipe, which a look would use up.
[[nodiscard]] std::vector<std::string> firstLinesOf(const std::filesystem::path& path);

/// Reads a trace one line at a time, since it can outgrow memory. Blank lines are skipped.
class TraceLines {
public:
    enum class Found : std::uint8_t { Record, BadLine, CutOff, End };

    TraceLines(std::istream& in, std::string fileName);

    Found next();
    /// After the `End`, takes the following lines from that stream.
    void goOnWith(std::istream& in);

    /// These hold until the next line is read.
    [[nodiscard]] const JsonNode& record() const { return document_.root(); }
    [[nodiscard]] std::string_view text() const { return source_ ? source_->text() : text_; }
    [[nodiscard]] const Diagnostic& fault() const { return fault_; } ///< Of a bad or cut line.
    [[nodiscard]] int lineNumber() const { return line_; }
    [[nodiscard]] const std::string& fileName() const { return fileName_; }
    [[nodiscard]] Diagnostic here(std::string message, Severity severity) const;

private:
    bool fill(); ///< Whether any byte is left; `unread_` then has some.
    bool readLine(std::string& line);
    [[nodiscard]] Result<void> parse();

    std::unique_ptr<TextDecoder> decoder_;
    std::string_view unread_; ///< The rest of the piece that `decoder_` gave last.
    std::string fileName_;
    int line_ = 0;
    bool unfinished_ = false; ///< The line has no line break, and is the last that is read.
    std::string text_;
    std::optional<TextSource> source_; ///< Of a line that is not plain.
    JsonDocument document_;
    Diagnostic fault_;
};

} // namespace fw
