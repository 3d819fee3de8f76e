#include "serialization/trace/trace_lines.h"

#include "core/base/text.h"

#include <cerrno>
#include <fstream>
#include <sstream>

namespace fw {
namespace {

constexpr std::size_t longestTraceLine = std::size_t{64} << 20U;

} // namespace

Result<std::unique_ptr<std::istream>> openTraceFile(const std::filesystem::path& path) {
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        return failure("cannot read the trace: it is a folder", pathToUtf8(path));
    }
    std::unique_ptr<std::istream> file = std::make_unique<std::ifstream>(path, std::ios::binary);
    if (!*file) {
        return failure("cannot read the trace: " + std::generic_category().message(errno), pathToUtf8(path));
    }
    return file;
}

TraceLines::TraceLines(std::istream& in, std::string fileName) : in_(&in), fileName_(std::move(fileName)) {
    // PowerShell redirects output as UTF-16, with a byte order mark.
    if (const int first = in.peek(); first == 0xFF || first == 0xFE) {
        std::ostringstream bytes;
        bytes << in.rdbuf();
        const auto text = TextSource::decode(bytes.str(), fileName_, TextSource::Ending::MayBeCutOff);
        decoded_ = std::make_unique<std::istringstream>(text ? std::string(text->text()) : std::string());
        in_ = decoded_.get();
    }
}

TraceLines::~TraceLines() = default;

Diagnostic TraceLines::here(std::string message, Severity severity) const {
    return {severity, fileName_, line_, 0, std::move(message)};
}

bool TraceLines::fill() {
    if (unread_.empty()) {
        in_->read(chunk_.data(), std::ssize(chunk_));
        unread_ = {chunk_.data(), static_cast<std::size_t>(in_->gcount())};
    }
    return !unread_.empty();
}

bool TraceLines::readLine(std::string& line) {
    line.clear();
    if (unfinished_) {
        return false;
    }
    line_ += line_ < std::numeric_limits<int>::max() ? 1 : 0;
    while (line.size() < longestTraceLine && fill()) {
        std::string_view part = unread_.substr(0, unread_.find('\n'));
        part = part.substr(0, part.find('\r'));
        line += part;
        unread_.remove_prefix(part.size());
        if (!unread_.empty()) {
            const bool carriageReturn = unread_.front() == '\r';
            unread_.remove_prefix(1);
            if (carriageReturn && fill() && unread_.front() == '\n') {
                unread_.remove_prefix(1);
            }
            return true;
        }
    }
    unfinished_ = true;
    return !line.empty();
}

Result<void> TraceLines::parse(std::string line) {
    auto source = TextSource::decode(std::move(line), fileName_);
    if (!source) {
        return source.error();
    }
    return document_.parse(source_.emplace(std::move(*source)));
}

TraceLines::Found TraceLines::next() {
    std::string line;
    do {
        if (!readLine(line)) {
            return Found::End;
        }
        line.erase(line.find_last_not_of(" \t") + 1);
    } while (line.empty());

    const auto parsed = parse(std::move(line));
    if (parsed && record()["kind"].isString()) {
        return Found::Record;
    }
    if (!parsed && unfinished_) {
        fault_ = here("the trace is cut off in this line", Severity::Warning);
        return Found::CutOff;
    }
    fault_ = here(parsed ? R"(not a trace record, which is an object with a "kind")" : parsed.error().message,
                  Severity::Error);
    fault_.column = parsed ? 1 : parsed.error().column;
    return Found::BadLine;
}

} // namespace fw
