#include "core/base/overloaded.h"
#include "core/debug/history/history.h"

#include <algorithm>

namespace fw {
namespace {

/// For a run, `site` picks the call.
Record expandEntry(const History& history, FrameNumber number, const FrameLog& log, const LogEntry& entry, Seq seq,
                   CallSite site = {}) {
    if (const Record* whole = entry.whole()) {
        return *whole;
    }
    Record record{seq, number, log.spans[entry.span].phase, CallRecord{}};
    auto& call = std::get<CallRecord>(record.what);
    if (const auto* run = std::get_if<LogEntry::Run>(&entry.what)) {
        call.callback = run->callback;
        call.site = site;
        call.camera = run->camera;
    } else if (const auto* plain = std::get_if<LogEntry::PlainCall>(&entry.what)) {
        call.callback = plain->callback;
        call.site = plain->site;
        call.camera = plain->camera;
        call.enabled = plain->enabled;
        call.inside = plain->inside;
        call.cause = plain->cause;
        call.event = history.eventOf(*plain);
    } else {
        record.what = std::get<TransitionRecord>(entry.what);
    }
    return record;
}

Serial objectOfEntry(const LogEntry& entry) {
    return std::visit(Overloaded{[](const LogEntry::Run& /*run*/) { return noObject; },
                                 [](const LogEntry::PlainCall& call) { return call.site.object; },
                                 [](const TransitionRecord& transition) { return transition.object; },
                                 [](const std::shared_ptr<const Record>& record) { return objectOf(*record); }},
                      entry.what);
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
            const auto* run = std::get_if<LogEntry::Run>(&entry.what);
            const CallList callList = run != nullptr ? callListOf(*run) : nullptr;
            for (Seq seq = std::max(first, entry.seq); seq < std::min(end, entry.seq + entry.recordCount()); ++seq) {
                const auto offset = static_cast<std::size_t>(seq - entry.seq);
                found.push_back(expandEntry(*this, numbers_[index], log, entry, seq,
                                            callList ? (*callList)[run->first + offset] : CallSite{}));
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
        if (const auto* run = std::get_if<LogEntry::Run>(&entry.what)) {
            const CallList callList = callListOf(*run);
            for (std::uint32_t offset = 0; offset < run->count; ++offset) {
                if (const CallSite site = (*callList)[run->first + offset]; wanted(site.object)) {
                    found.push_back(expandEntry(*this, number, log, entry, entry.seq + offset, site));
                }
            }
        } else if (wanted(objectOfEntry(entry))) {
            found.push_back(expandEntry(*this, number, log, entry, entry.seq));
        }
    }
    return found;
}

std::vector<Record> History::recordsButCalls(FrameNumber number) const {
    std::vector<Record> found;
    const FrameLog& log = frame(number);
    for (const LogEntry& entry : log.entries) {
        if (!entry.isCall()) {
            found.push_back(expandEntry(*this, number, log, entry, entry.seq));
        }
    }
    return found;
}

std::span<const Seq> History::effectsOf(Seq seq) const {
    const auto index = indexHolding(seq);
    if (!index) {
        return {};
    }
    const auto found = frames_[*index].effects.find(seq);
    return found == frames_[*index].effects.end() ? std::span<const Seq>() : found->second;
}

std::string_view History::eventOf(const LogEntry::PlainCall& call) const {
    return call.event == 0 ? std::string_view() : profile_->events[call.event - 1U].name;
}

} // namespace fw
