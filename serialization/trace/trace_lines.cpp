#include "serialization/trace/trace_lines.h"

#include "core/base/text.h"
#include "core/debug/findings/search_progress.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>

namespace fw {
namespace {

constexpr std::size_t longestTraceLine = std::size_t{64} << 20U;

class CountedFile final : private std::filebuf, public std::istream {
public:
    CountedFile(const std::filesystem::path& path, SearchProgress* progress) : std::istream(this), progress_(progress) {
        if (open(path, std::ios::in | std::ios::binary) == nullptr) {
            setstate(std::ios::failbit);
        }
    }

private:
    std::streamsize xsgetn(char* bytes, std::streamsize count) override {
        return progress_ == nullptr || progress_->advance(count) ? std::filebuf::xsgetn(bytes, count) : 0;
    }

    SearchProgress* progress_;
};

} // namespace

Result<std::unique_ptr<std::istream>> openTraceFile(const std::filesystem::path& path, SearchProgress* progress) {
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        return failure("cannot read the trace: it is a folder", pathToUtf8(path));
    }
    std::unique_ptr<std::istream> file = std::make_unique<CountedFile>(path, progress);
    if (!*file) {
        return failure("cannot read the trace: " + std::generic_category().message(errno), pathToUtf8(path));
    }
    if (std::error_code error; progress != nullptr) {
        const std::uintmax_t size = std::filesystem::file_size(path, error);
        progress->plan(error ? 0 : static_cast<std::int64_t>(size));
    }
    return file;
}

std::vector<std::string> firstLinesOf(const std::filesystem::path& path) {
    std::string head = peekText(path, std::size_t{1} << 16U);
    std::ranges::replace(head, '\r', '\n');
    std::vector<std::string> lines;
    std::istringstream in(std::move(head));
    for (std::string line; std::getline(in >> std::ws, line);) {
        lines.push_back(line);
    }
    return lines;
}

TraceLines::TraceLines(std::istream& in, std::string fileName)
    : decoder_(std::make_unique<TextDecoder>(in)), fileName_(std::move(fileName)) {}

void TraceLines::goOnWith(std::istream& in) {
    decoder_ = std::make_unique<TextDecoder>(in);
    unfinished_ = false;
    --line_; // The end was counted as one.
}

Diagnostic TraceLines::here(std::string message, Severity severity) const {
    return {severity, fileName_, line_, 0, std::move(message)};
}

bool TraceLines::fill() {
    if (unread_.empty()) {
        unread_ = decoder_->read();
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

Result<void> TraceLines::parse() {
    source_.reset();
    const auto checked = decoder_->check(text_, fileName_);
    return !checked || document_.parsePlain(text_) ? checked : document_.parse(source_.emplace(text_, fileName_));
}

TraceLines::Found TraceLines::next() {
    do {
        if (!readLine(text_)) {
            return Found::End;
        }
        text_.erase(text_.find_last_not_of(" \t") + 1);
    } while (text_.empty());

    const auto parsed = parse();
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
