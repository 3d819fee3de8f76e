#include "core/debug/history/frame_log.h"

#include <algorithm>

namespace fw {

std::uint32_t LogEntry::recordCount() const {
    const auto* run = std::get_if<Run>(&what);
    return run != nullptr ? run->count + run->moveCount : 1;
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

Seq FrameLog::seqOfCall(const LogEntry& entry, std::uint32_t call) const {
    const auto* run = std::get_if<LogEntry::Run>(&entry.what);
    const auto own = run != nullptr ? movesOf(*run) : std::span<const KeptMove>();
    return entry.seq + call + (std::ranges::lower_bound(own, call, {}, &KeptMove::call) - own.begin());
}

Seq FrameLog::seqOfMove(const LogEntry& entry, const KeptMove& move) const {
    return entry.seq + move.call + 1 + (&move - movesOf(std::get<LogEntry::Run>(entry.what)).data());
}

std::uint32_t FrameLog::callsBefore(const LogEntry& entry, Seq seq) const {
    const auto* run = std::get_if<LogEntry::Run>(&entry.what);
    const auto own = run != nullptr ? movesOf(*run) : std::span<const KeptMove>();
    const auto later = std::ranges::partition_point(own, [&](const auto& it) { return seqOfMove(entry, it) < seq; });
    return static_cast<std::uint32_t>(
        std::clamp<Seq>(seq - entry.seq - (later - own.begin()), 0, entry.outermostCalls()));
}

} // namespace fw
