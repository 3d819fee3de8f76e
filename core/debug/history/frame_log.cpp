#include "core/debug/history/frame_log.h"

#include <algorithm>

namespace fw {

std::uint32_t LogEntry::recordCount() const {
    const auto* run = std::get_if<Run>(&what);
    return run != nullptr ? run->count : 1;
}

std::uint32_t LogEntry::outermostCalls() const {
    if (const auto* run = std::get_if<Run>(&what)) {
        return run->count;
    }
    if (const auto* plain = std::get_if<PlainCall>(&what)) {
        return plain->inside == noSeq ? 1 : 0;
    }
    const auto* call = wholeAs<CallRecord>();
    return call != nullptr && call->inside == noSeq ? 1 : 0;
}

std::span<const LogEntry> FrameLog::entriesIn(Seq from, Seq to) const {
    if (from >= to) {
        return {};
    }
    const auto low = std::partition_point(entries.begin(), entries.end(),
                                          [from](const LogEntry& it) { return it.seq + it.recordCount() <= from; });
    return {low, std::partition_point(low, entries.end(), [to](const LogEntry& it) { return it.seq < to; })};
}

Position FrameLog::endPosition(FrameNumber number) const {
    return {number, static_cast<std::uint32_t>(spans.size() - 1), spans.back().calls};
}

} // namespace fw
