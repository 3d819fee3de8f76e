#include "serialization/trace/trace_output.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <ostream>

namespace fw {
namespace {

constexpr std::size_t outputChunkBytes = std::size_t{1} << 18U;

} // namespace

void TraceOutput::appendInteger(std::int64_t number) {
    std::array<char, 24> digits{};
    text_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

void TraceOutput::appendCount(Seq hazard) {
    if (counts_.empty()) {
        flush();
        spool_.reset(std::tmpfile());
    }
    counts_.push_back({hazard, spooled_ + text_.size(), 1});
}

void TraceOutput::countRepeat(Seq hazard) {
    const auto found = std::partition_point(counts_.begin(), counts_.end(),
                                            [hazard](const Count& count) { return count.hazard < hazard; });
    if (found != counts_.end() && found->hazard == hazard) {
        ++found->count;
    }
}

void TraceOutput::flushIfFull() {
    if (text_.size() >= outputChunkBytes) {
        flush();
    }
}

void TraceOutput::flush() {
    if (counts_.empty()) {
        out_.write(text_.data(), static_cast<std::streamsize>(text_.size()));
        text_.clear();
    } else if (spool_) {
        failed_ |= std::fwrite(text_.data(), 1, text_.size(), spool_.get()) != text_.size();
        spooled_ += text_.size();
        text_.clear();
    }
}

void TraceOutput::release(std::uint64_t from, std::uint64_t to) {
    if (!spool_) {
        out_.write(text_.data() + from, static_cast<std::streamsize>(to - from));
        return;
    }
    while (from < to && !failed_) {
        text_.resize(std::min<std::uint64_t>(outputChunkBytes, to - from));
        failed_ = std::fread(text_.data(), 1, text_.size(), spool_.get()) != text_.size();
        out_.write(text_.data(), static_cast<std::streamsize>(text_.size()));
        from += text_.size();
    }
}

Result<void> TraceOutput::finish() {
    flush();
    const std::uint64_t total = spooled_ + text_.size();
    if (spool_) {
        failed_ |= std::fseek(spool_.get(), 0, SEEK_SET) != 0;
    }
    std::uint64_t done = 0;
    for (const Count& count : counts_) {
        release(done, count.offset);
        out_ << std::to_string(count.count);
        done = count.offset;
    }
    release(done, total);
    out_.flush();
    if (failed_) {
        return failure("cannot write the trace: the folder for temporary files is full");
    }
    return {};
}

} // namespace fw
