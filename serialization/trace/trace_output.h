#pragma once

#include "core/run/records.h"

#include <cstdio>
#include <iosfwd>

namespace fw {

/// Buffers a trace on its way to a stream. A hazard's count is known only when the run ends, so everything from the
/// first count on waits in a temporary file.
class TraceOutput {
public:
    explicit TraceOutput(std::ostream& out) : out_(out) {}

    [[nodiscard]] std::string& text() { return text_; }
    void appendInteger(std::int64_t number);
    /// Leaves room for how often that hazard happened.
    void appendCount(Seq hazard);
    void countRepeat(Seq hazard);
    void flushIfFull();
    [[nodiscard]] Result<void> finish();

private:
    struct Count {
        Seq hazard;
        std::uint64_t offset; ///< In what was held back.
        std::uint64_t count;
    };
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    void flush();
    void release(std::uint64_t from, std::uint64_t to);

    std::ostream& out_;
    std::string text_;
    std::vector<Count> counts_;
    std::unique_ptr<std::FILE, Close> spool_; ///< If none can be made, `text_` holds it all.
    std::uint64_t spooled_ = 0;
    bool failed_ = false;
};

} // namespace fw
