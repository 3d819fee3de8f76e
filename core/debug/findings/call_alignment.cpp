#include "core/debug/findings/call_alignment.h"

#include "core/debug/history/component_state.h"

#include <algorithm>
#include <numeric>

namespace fw {

SpanCalls::SpanCalls(const LockstepRuns& runs, std::size_t side, FrameNumber frame, std::uint32_t span)
    : history_(runs.history(side)) {
    if (!history_.keeps(frame) || span >= history_.frame(frame).spans.size()) {
        return;
    }
    const PhaseSpan& running = history_.frame(frame).spans[span];
    for (const Record& record : history_.records(running.first, running.end)) {
        add(record, runs, side);
    }
    for (const FrameSlice& slice : history_.between({frame, span, 0}, {frame, span, running.calls})) {
        slice.moves.forEach([&](const Move& move) {
            for (const std::string_view property : Move::properties) {
                if (move.changes(property)) {
                    callAt(frame, move.at).writes.emplace_back(move.object, property);
                }
            }
        });
        slice.fields.forEach([&](const FieldChange& change) {
            const auto [from, to] = change.sides();
            for (const PropertyChange& field : fieldChanges(change.component, from, to)) {
                callAt(frame, change.at).writes.emplace_back(change.object, "." + field.name);
            }
        });
        for (const Change& change : slice.changes) {
            add(change, callAt(frame, change.at));
        }
    }
}

const CallEffect* SpanCalls::find(const CallKey& key) const {
    const auto found = places_.find(key);
    return found == places_.end() ? nullptr : &calls_[found->second];
}

std::vector<const CallEffect*> SpanCalls::writersOf(Serial object, std::string_view property) const {
    const auto writes = [&](const auto& it) {
        return it.first == object && (property == "exists" || property.ends_with(it.second));
    };
    std::vector<const CallEffect*> writers;
    for (const CallEffect& call : calls_) {
        if (std::any_of(call.writes.begin(), call.writes.end(), writes)) {
            writers.push_back(&call);
        }
    }
    return writers;
}

void SpanCalls::add(const Record& record, const LockstepRuns& runs, std::size_t side) {
    const auto* call = std::get_if<CallRecord>(&record.what);
    if (call == nullptr || call->inside != noSeq) {
        return;
    }
    const auto lineage = [&](Serial object) { return runs.lineageOf(side, object); };
    CallKey key{{lineage(call->site.object), lineage(call->sender), lineage(call->other)},
                call->site.component,
                call->event,
                call->key};
    key.repeat = repeats_[key]++;
    const auto place = static_cast<std::uint32_t>(calls_.size());
    places_.emplace(key, place);
    const bool sent = call->sender != noObject && !history_.info(call->sender).id.empty();
    calls_.push_back(
        {key, place, call->site.object, sent ? call->sender : call->site.object, call->other, call->callback, {}});
}

void SpanCalls::add(const Change& change, CallEffect& call) const {
    if (const auto* component = std::get_if<change::Component>(&change.what)) {
        const auto changes =
            propertyChanges(history_, change.object, component->index, component->from.get(), component->to.get());
        for (const PropertyChange& property : changes) {
            call.writes.emplace_back(change.object, "." + property.name);
        }
        if (changes.empty()) {
            call.writes.emplace_back(change.object, "");
        }
    } else if (const auto* queued = std::get_if<change::Queue>(&change.what)) {
        if (queued->joins && queued->request->request.request == RequestRole::Send) {
            call.writes.emplace_back(change.object, "events");
        } else if (queued->joins && queued->request->request.request == RequestRole::LoadScene) {
            call.writes.emplace_back(noObject, nextSceneName);
        }
    } else if (const auto* status = std::get_if<change::Of<Status>>(&change.what)) {
        const bool flag = status->from.life == status->to.life && status->from.marked == status->to.marked;
        call.writes.emplace_back(change.object, flag ? requestedFlagName : "");
    } else if (const auto* alarm = std::get_if<change::Of<Alarm>>(&change.what)) {
        call.writes.emplace_back(change.object, "alarm " + std::to_string(alarm->to.slot));
    } else {
        call.writes.emplace_back(change.object, "parent");
    }
}

CallEffect& SpanCalls::callAt(FrameNumber frame, Instant instant) {
    return calls_[history_.positionOf(frame, instant).call - 1];
}

CallAlignment::CallAlignment(const LockstepRuns& runs, FrameNumber frame, std::uint32_t span)
    : history_(runs.history(0)), sides_{SpanCalls(runs, 0, frame, span), SpanCalls(runs, 1, frame, span)},
      frame_(frame), phase_(history_.span({frame, span, 0}).phase) {}

bool CallAlignment::areReversed(const CallEffect& a, const CallEffect& b) const {
    const CallEffect* otherA = sides_[1].find(a.key);
    const CallEffect* otherB = sides_[1].find(b.key);
    return otherA != nullptr && otherB != nullptr && (a.place < b.place) != (otherA->place < otherB->place);
}

bool CallAlignment::changedPlaces(const CallEffect& a, const CallEffect& b) const {
    return a.actor != b.actor && areReversed(a, b);
}

bool CallAlignment::conflict(const CallEffect& a, const CallEffect& b) const {
    return (a.actor != b.actor || a.other != b.other) && areReversed(a, b);
}

std::vector<const CallEffect*> CallAlignment::displaced() const {
    std::vector<const CallEffect*> inBoth;
    std::vector<std::uint32_t> places; // In the right run.
    for (const CallEffect& call : sides_[0].all()) {
        if (const CallEffect* match = sides_[1].find(call.key)) {
            inBoth.push_back(&call);
            places.push_back(match->place);
        }
    }
    std::vector<std::uint32_t> earliestFrom(places.size());
    std::inclusive_scan(places.rbegin(), places.rend(), earliestFrom.rbegin(), std::ranges::min);
    std::vector<const CallEffect*> found;
    std::uint32_t latest = 0;
    for (std::size_t index = 0; index < places.size(); ++index) {
        latest = std::max(latest, places[index]);
        if (latest != earliestFrom[index]) {
            found.push_back(inBoth[index]);
        }
    }
    return found;
}

Suspects::Actor CallAlignment::actorOf(const CallEffect& call, Serial actor, bool first) const {
    return {history_.info(actor).id, actor == call.object ? "" : history_.info(call.object).id, first};
}

Suspects CallAlignment::alone(const CallEffect& subject) const {
    return {.subject = actorOf(subject, subject.actor), .callback = subject.callback, .phase = phase_, .frame = frame_};
}

Suspects CallAlignment::pair(const CallEffect& subject, const CallEffect& partner) const {
    const bool met = subject.actor == partner.actor;
    return {.subject = actorOf(subject, met ? subject.other : subject.actor),
            .partners = {actorOf(partner, met ? partner.other : partner.actor, partner.place < subject.place)},
            .callback = subject.callback,
            .phase = phase_,
            .frame = frame_};
}

std::optional<Suspects> CallAlignment::around(const CallEffect& subject, bool writersOnly) const {
    Suspects suspects = alone(subject);
    std::set<Serial> listed;
    for (const CallEffect& call : sides_[0].all()) {
        if (changedPlaces(subject, call) &&
            (!writersOnly || !call.writes.empty() || !sides_[1].find(call.key)->writes.empty()) &&
            listed.insert(call.actor).second) {
            suspects.partners.push_back(actorOf(call, call.actor, call.place < subject.place));
        }
    }
    return suspects.partners.empty() ? std::nullopt : std::optional(std::move(suspects));
}

} // namespace fw
