#include "core/debug/history/history.h"

#include <algorithm>

namespace fw {
namespace {

/// For a run, `site` picks the call.
Record expandEntry(const History& history, FrameNumber number, const FrameLog& log, const LogEntry& entry, Seq seq,
                   CallSite site = {}) {
    Record record{seq, number, log.spans[entry.span].phase, CallRecord{}};
    auto& call = std::get<CallRecord>(record.what);
    if (const auto* run = log.runOf(entry)) {
        call.callback = run->callback;
        call.site = site;
        call.camera = run->camera;
    } else if (const auto plain = log.plainCallOf(entry)) {
        call.callback = plain->callback;
        call.site = plain->site;
        call.camera = plain->camera;
        call.enabled = plain->enabled;
        call.inside = plain->inside;
        call.cause = plain->cause;
        call.event = history.eventOf(*plain);
        call.source = history.source(plain->source);
    } else if (const auto* transition = log.transitionOf(entry)) {
        record.what = *transition;
    } else if (auto request = log.wholeAs<RequestRecord>(entry)) {
        record.what = std::move(*request);
    } else if (auto message = log.wholeAs<MessageRecord>(entry)) {
        record.what = std::move(*message);
    } else if (auto whole = log.wholeAs<CallRecord>(entry)) {
        call = std::move(*whole);
    }
    return record;
}

} // namespace

std::optional<std::size_t> History::indexHolding(Seq seq) const {
    const auto found = std::ranges::upper_bound(frames_, seq, {}, &FrameLog::end);
    if (found == frames_.end() || seq < found->first) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - frames_.begin());
}

std::optional<Record> History::record(Seq seq) const {
    auto found = records(seq, seq + 1);
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::vector<Record> History::records(Seq first, Seq end) const {
    std::vector<Record> found;
    first = std::max(first, frames_.front().first);
    for (std::size_t index = indexHolding(first).value_or(frames_.size());
         index < frames_.size() && frames_[index].first < end; ++index) {
        const FrameLog& log = frames_[index];
        for (const LogEntry& entry : log.entriesIn(first, end)) {
            const auto* run = log.runOf(entry);
            const CallList callList = run != nullptr ? callListOf(*run) : nullptr;
            for (Seq seq = std::max(first, entry.seq); seq < std::min(end, entry.seq + log.recordCount(entry)); ++seq) {
                if (run == nullptr) {
                    found.push_back(expandEntry(*this, numbers_[index], log, entry, seq));
                } else if (const std::uint32_t call = log.callsBefore(entry, seq + 1) - 1;
                           log.seqOfCall(entry, call) == seq) {
                    found.push_back(
                        expandEntry(*this, numbers_[index], log, entry, seq, (*callList)[run->first + call]));
                } else {
                    found.push_back(
                        recordOfMove(numbers_[index], entry,
                                     log.movesOf(*run)[static_cast<std::size_t>(seq - entry.seq) - call - 1]));
                }
            }
        }
    }
    return found;
}

std::vector<Record> History::recordsAbout(FrameNumber number, std::span<const Serial> objects) const {
    const auto wanted = [&](Serial serial) {
        return !objects.empty() && serial >= objects.front() && serial <= objects.back() &&
               std::binary_search(objects.begin(), objects.end(), serial);
    };
    std::vector<Record> found;
    const FrameLog& log = frame(number);
    for (const LogEntry& entry : log.entries) {
        if (const auto* run = log.runOf(entry)) {
            const CallList callList = callListOf(*run);
            for (std::uint32_t offset = 0; offset < run->count; ++offset) {
                if (const CallSite site = (*callList)[run->first + offset]; wanted(site.object)) {
                    found.push_back(expandEntry(*this, number, log, entry, log.seqOfCall(entry, offset), site));
                }
            }
            for (const KeptMove& move : log.movesOf(*run)) {
                if (wanted(move.object)) {
                    found.push_back(recordOfMove(number, entry, move));
                }
            }
        } else if (wanted(log.objectOf(entry))) {
            found.push_back(expandEntry(*this, number, log, entry, entry.seq));
        }
    }
    std::ranges::sort(found, {}, &Record::seq);
    return found;
}

std::vector<Record> History::recordsButCalls(FrameNumber number) const {
    std::vector<Record> found;
    const FrameLog& log = frame(number);
    for (const LogEntry& entry : log.entries) {
        if (const auto* run = log.runOf(entry)) {
            for (const KeptMove& move : log.movesOf(*run)) {
                found.push_back(recordOfMove(number, entry, move));
            }
        } else if (!entry.isCall()) {
            found.push_back(expandEntry(*this, number, log, entry, entry.seq));
        }
    }
    return found;
}

Record History::recordOfMove(FrameNumber number, const LogEntry& entry, const KeptMove& move) const {
    const FrameLog& log = frame(number);
    const auto& run = log.runs[entry.index];
    RequestRecord request;
    request.request = profile_->requests.firstWith(RequestRole::Move).value_or(RequestId{});
    request.object = move.object;
    request.by = log.seqOfCall(entry, move.call);
    request.caller = (*callListOf(run))[run.first + move.call].object;
    request.source = sources_[move.source];
    request.position = log.positionOf(move);
    return {log.seqOfMove(entry, move), number, log.spans[entry.span].phase, std::move(request)};
}

std::vector<Seq> History::effectsOf(Seq seq) const {
    std::vector<Seq> effects;
    const auto index = indexHolding(seq);
    if (!index) {
        return effects;
    }
    const FrameLog& log = frames_[*index];
    const LogEntry& entry = log.entriesIn(seq, seq + 1).front();
    if (const std::uint32_t call = log.callsBefore(entry, seq);
        log.recordCount(entry) > 1 && log.seqOfCall(entry, call) == seq) {
        for (Seq move = seq + 1; move < log.seqOfCall(entry, call + 1); ++move) {
            effects.push_back(move);
        }
    }
    for (const EffectList::Link& link : log.effects.of(seq)) {
        effects.push_back(link.second);
    }
    return effects;
}

std::string_view History::eventOf(const LogEntry::PlainCall& call) const {
    return call.event == 0 ? std::string_view() : profile_->events[call.event - 1U].name;
}

} // namespace fw
