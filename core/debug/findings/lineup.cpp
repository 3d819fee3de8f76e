#include "core/debug/findings/lineup.h"

#include "core/debug/history/component_state.h"

#include <algorithm>
#include <numeric>

namespace fw {

Deeds::Deeds(const TwinRuns& twins, std::size_t side, FrameNumber frame, std::uint32_t span)
    : history_(twins.history(side)) {
    if (!history_.keeps(frame) || span >= history_.frame(frame).spans.size()) {
        return;
    }
    const PhaseSpan& running = history_.frame(frame).spans[span];
    for (const Record& record : history_.records(running.first, running.end)) {
        add(record, twins, side);
    }
    for (const FrameSlice& slice : history_.between({frame, span, 0}, {frame, span, running.calls})) {
        slice.moves.forEach([&](const Move& move) {
            for (const std::string_view property : Move::properties) {
                if (move.changes(property)) {
                    deedAt(frame, move.at).writes.emplace_back(move.object, property);
                }
            }
        });
        for (const Change& change : slice.changes) {
            add(change, deedAt(frame, change.at));
        }
    }
}

const Deed* Deeds::find(const std::string& key) const {
    const auto found = places_.find(key);
    return found == places_.end() ? nullptr : &deeds_[found->second];
}

std::vector<const Deed*> Deeds::writersOf(Serial object, std::string_view property) const {
    const auto writes = [&](const auto& it) {
        return it.first == object && (property == "exists" || property.ends_with(it.second));
    };
    std::vector<const Deed*> writers;
    for (const Deed& deed : deeds_) {
        if (std::any_of(deed.writes.begin(), deed.writes.end(), writes)) {
            writers.push_back(&deed);
        }
    }
    return writers;
}

void Deeds::add(const Record& record, const TwinRuns& twins, std::size_t side) {
    const auto* call = std::get_if<CallRecord>(&record.what);
    if (call == nullptr || call->inside != noSeq) {
        return;
    }
    std::string key = call->event + '\n' + call->key;
    for (const Serial object : {call->site.object, call->sender, call->other}) {
        key += '\n' + std::to_string(twins.lineageOf(side, object));
    }
    key += '\n' + std::to_string(call->site.component) + '\n';
    key += std::to_string(repeats_[key]++);
    const auto place = static_cast<std::uint32_t>(deeds_.size());
    places_.emplace(key, place);
    const bool sent = call->sender != noObject && !history_.info(call->sender).id.empty();
    deeds_.push_back(
        {key, place, call->site.object, sent ? call->sender : call->site.object, call->other, call->callback, {}});
}

void Deeds::add(const Change& change, Deed& deed) const {
    if (const auto* component = std::get_if<change::Component>(&change.what)) {
        const auto changes =
            propertyChanges(history_, change.object, component->index, component->from.get(), component->to.get());
        for (const PropertyChange& property : changes) {
            deed.writes.emplace_back(change.object, "." + property.name);
        }
        if (changes.empty()) {
            deed.writes.emplace_back(change.object, "");
        }
    } else if (const auto* queued = std::get_if<change::Queue>(&change.what)) {
        if (queued->joins && queued->request->request.request == RequestRole::Send) {
            deed.writes.emplace_back(change.object, "events");
        }
    } else if (const auto* status = std::get_if<change::Of<Status>>(&change.what)) {
        const bool flag = status->from.life == status->to.life && status->from.marked == status->to.marked;
        deed.writes.emplace_back(change.object, flag ? requestedFlagName : "");
    } else if (const auto* alarm = std::get_if<change::Of<Alarm>>(&change.what)) {
        deed.writes.emplace_back(change.object, "alarm " + std::to_string(alarm->to.slot));
    } else {
        deed.writes.emplace_back(change.object, "parent");
    }
}

Deed& Deeds::deedAt(FrameNumber frame, Instant instant) {
    return deeds_[history_.positionOf(frame, instant).call - 1];
}

Lineup::Lineup(const TwinRuns& twins, FrameNumber frame, std::uint32_t span)
    : history_(twins.history(0)), sides_{Deeds(twins, 0, frame, span), Deeds(twins, 1, frame, span)}, frame_(frame),
      phase_(history_.span({frame, span, 0}).phase) {}

bool Lineup::areReversed(const Deed& a, const Deed& b) const {
    const Deed* otherA = sides_[1].find(a.key);
    const Deed* otherB = sides_[1].find(b.key);
    return otherA != nullptr && otherB != nullptr && (a.place < b.place) != (otherA->place < otherB->place);
}

bool Lineup::changedPlaces(const Deed& a, const Deed& b) const {
    return a.actor != b.actor && areReversed(a, b);
}

bool Lineup::areRivals(const Deed& a, const Deed& b) const {
    return (a.actor != b.actor || a.other != b.other) && areReversed(a, b);
}

std::vector<const Deed*> Lineup::displaced() const {
    std::vector<const Deed*> inBoth;
    std::vector<std::uint32_t> places; // In the right run.
    for (const Deed& deed : sides_[0].all()) {
        if (const Deed* twin = sides_[1].find(deed.key)) {
            inBoth.push_back(&deed);
            places.push_back(twin->place);
        }
    }
    std::vector<std::uint32_t> earliestFrom(places.size());
    std::inclusive_scan(places.rbegin(), places.rend(), earliestFrom.rbegin(), std::ranges::min);
    std::vector<const Deed*> found;
    std::uint32_t latest = 0;
    for (std::size_t index = 0; index < places.size(); ++index) {
        latest = std::max(latest, places[index]);
        if (latest != earliestFrom[index]) {
            found.push_back(inBoth[index]);
        }
    }
    return found;
}

Suspects::Actor Lineup::actorOf(const Deed& deed, Serial actor, bool first) const {
    return {history_.info(actor).id, actor == deed.object ? "" : history_.info(deed.object).id, first};
}

Suspects Lineup::alone(const Deed& victim) const {
    return {.victim = actorOf(victim, victim.actor), .callback = victim.callback, .phase = phase_, .frame = frame_};
}

Suspects Lineup::pair(const Deed& victim, const Deed& partner) const {
    const bool met = victim.actor == partner.actor;
    return {.victim = actorOf(victim, met ? victim.other : victim.actor),
            .partners = {actorOf(partner, met ? partner.other : partner.actor, partner.place < victim.place)},
            .callback = victim.callback,
            .phase = phase_,
            .frame = frame_};
}

std::optional<Suspects> Lineup::around(const Deed& victim, bool busyOnly) const {
    Suspects suspects = alone(victim);
    std::set<Serial> listed;
    for (const Deed& deed : sides_[0].all()) {
        if (changedPlaces(victim, deed) &&
            (!busyOnly || !deed.writes.empty() || !sides_[1].find(deed.key)->writes.empty()) &&
            listed.insert(deed.actor).second) {
            suspects.partners.push_back(actorOf(deed, deed.actor, deed.place < victim.place));
        }
    }
    return suspects.partners.empty() ? std::nullopt : std::optional(std::move(suspects));
}

} // namespace fw
