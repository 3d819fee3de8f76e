#include "core/debug/history/frame_log.h"

#include "core/base/pack.h"

#include <algorithm>

namespace fw {

void EffectList::add(Seq cause, Seq effect) {
    isSorted_ = isSorted_ && (links_.empty() || links_.back().first <= cause);
    links_.emplace_back(cause, effect);
}

std::span<const EffectList::Link> EffectList::of(Seq cause) const {
    if (!std::exchange(isSorted_, true)) {
        std::ranges::sort(links_);
    }
    return {std::ranges::lower_bound(links_, cause, {}, &Link::first),
            std::ranges::upper_bound(links_, cause, {}, &Link::first)};
}

void EffectList::eraseFrom(Seq effect) {
    std::erase_if(links_, [effect](const Link& it) { return it.second >= effect; });
}

// Each packed record begins with its object. Links count back from the record, which makes them short.

std::uint32_t FrameLog::keep(Seq seq, const LogEntry::PlainCall& call) {
    const auto offset = static_cast<std::uint32_t>(packed.bytes().size());
    packed.count(call.site.object);
    packed.count(call.site.component);
    packed.count(call.site.type);
    packed.count(call.camera);
    packed.count(call.callback.index);
    packed.plain(call.callback.role);
    packed.count(call.event * 2U + (call.enabled ? 1U : 0U));
    packed.count(call.source);
    for (const Seq link : {call.inside, call.cause}) {
        packed.difference(link == noSeq ? 0 : seq - link);
    }
    return offset;
}

std::optional<LogEntry::PlainCall> FrameLog::plainCallOf(const LogEntry& entry) const {
    if (entry.kind != LogEntry::Kind::PlainCall) {
        return std::nullopt;
    }
    ByteReader in(packed.bytes().subspan(entry.index));
    LogEntry::PlainCall call;
    call.site = {static_cast<Serial>(in.count()), static_cast<std::uint16_t>(in.count()),
                 static_cast<std::uint16_t>(in.count())};
    call.camera = static_cast<Serial>(in.count());
    call.callback = {static_cast<std::uint16_t>(in.count()), in.plain<CallbackRole>()};
    const std::uint64_t eventAndEnabled = in.count();
    call.event = static_cast<std::uint8_t>(eventAndEnabled / 2);
    call.enabled = eventAndEnabled % 2 != 0;
    call.source = static_cast<std::uint32_t>(in.count());
    for (Seq* link : {&call.inside, &call.cause}) {
        const Seq distance = in.difference();
        *link = distance == 0 ? noSeq : entry.seq - distance;
    }
    return call;
}

template <class What>
std::uint32_t FrameLog::keepWhole(Serial object, const What& what) {
    const auto offset = static_cast<std::uint32_t>(packed.bytes().size());
    packed.count(object);
    pack(packed, what);
    return offset;
}

template <class What>
std::optional<What> FrameLog::wholeAs(const LogEntry& entry) const {
    if (entry.kind != LogEntry::kindOf<What>) {
        return std::nullopt;
    }
    ByteReader in(packed.bytes().subspan(entry.index));
    static_cast<void>(in.count());
    return unpack<What>(in);
}

template std::uint32_t FrameLog::keepWhole(Serial, const CallRecord&);
template std::uint32_t FrameLog::keepWhole(Serial, const RequestRecord&);
template std::uint32_t FrameLog::keepWhole(Serial, const MessageRecord&);
template std::optional<CallRecord> FrameLog::wholeAs(const LogEntry&) const;
template std::optional<RequestRecord> FrameLog::wholeAs(const LogEntry&) const;
template std::optional<MessageRecord> FrameLog::wholeAs(const LogEntry&) const;

Serial FrameLog::objectOf(const LogEntry& entry) const {
    if (const TransitionRecord* transition = transitionOf(entry)) {
        return transition->object;
    }
    return runOf(entry) != nullptr ? noObject
                                   : static_cast<Serial>(ByteReader(packed.bytes().subspan(entry.index)).count());
}

std::span<const LogEntry> FrameLog::entriesIn(Seq from, Seq to) const {
    if (from >= to) {
        return {};
    }
    const auto low = std::partition_point(entries.begin(), entries.end(),
                                          [&](const LogEntry& it) { return it.seq + recordCount(it) <= from; });
    return {low, std::partition_point(low, entries.end(), [to](const LogEntry& it) { return it.seq < to; })};
}

Position FrameLog::endPosition(FrameNumber number) const {
    return {number, static_cast<std::uint32_t>(spans.size() - 1), spans.back().calls};
}

Seq FrameLog::seqOfCall(const LogEntry& entry, std::uint32_t call) const {
    const auto* run = runOf(entry);
    const auto own = run != nullptr ? movesOf(*run) : std::span<const KeptMove>();
    return entry.seq + call + (std::ranges::lower_bound(own, call, {}, &KeptMove::call) - own.begin());
}

Seq FrameLog::seqOfMove(const LogEntry& entry, const KeptMove& move) const {
    return entry.seq + move.call + 1 + (&move - movesOf(runs[entry.index]).data());
}

std::uint32_t FrameLog::callsBefore(const LogEntry& entry, Seq seq) const {
    const auto* run = runOf(entry);
    const auto own = run != nullptr ? movesOf(*run) : std::span<const KeptMove>();
    const auto later = std::ranges::partition_point(own, [&](const auto& it) { return seqOfMove(entry, it) < seq; });
    return static_cast<std::uint32_t>(
        std::clamp<Seq>(seq - entry.seq - (later - own.begin()), 0, outermostCalls(entry)));
}

} // namespace fw
