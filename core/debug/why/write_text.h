#pragma once

#include "core/debug/history/history.h"
#include "core/run/questions.h"

namespace fw {

/// One write in words. Each part is plain text.
struct WriteText {
    std::string
        change; ///< `100 → 90`, `90, unchanged`; for a place inside the value that was asked for, `bag[2]: nil → 5`.
    std::string writer; ///< `Spike's Script spike.lua`, or `physics`.
    std::string when;   ///< `onCollision of frame 12`
    std::string source; ///< `spike.lua:7`. May be empty.
    std::string remark; ///< `by replacing stats`. May be empty.
};

[[nodiscard]] WriteText writeText(const History& history, const ValueAddress& asked, const ValueWrite& write);
/// A sentence to follow the list: that it is all, that there may be more, or why some may be missing.
[[nodiscard]] std::string closingText(const ValueWrites& writes);

} // namespace fw
