#include "core/debug/suspects.h"

#include "core/debug/component_state.h"

#include <algorithm>

namespace fw {
namespace {

/// An outermost call, and what came of it.
struct Deed {
    std::string key; ///< The same for the same call in the other run.
    std::uint32_t place = 0;
    Serial object = noObject;
    Serial actor = noObject;
    Callback callback = Callback::Update;
    /// What it changed: an object, and the last part of a `Difference::property`, or nothing if that is hard to say.
    std::vector<std::pair<Serial, std::string>> writes;
};

/// The calls of one span of one run.
class Deeds {
public:
    Deeds(const TwinRuns& twins, std::size_t side, FrameNumber frame, std::uint32_t span)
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

    [[nodiscard]] const std::vector<Deed>& all() const { return deeds_; }

    [[nodiscard]] const Deed* find(const std::string& key) const {
        const auto found = places_.find(key);
        return found == places_.end() ? nullptr : &deeds_[found->second];
    }

    /// Those that wrote that value, in order.
    [[nodiscard]] std::vector<const Deed*> writersOf(Serial object, std::string_view property) const {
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

    [[nodiscard]] Suspects::Actor actorOf(const Deed& deed, bool first = false) const {
        return {history_.info(deed.actor).id, deed.actor == deed.object ? "" : history_.info(deed.object).id, first};
    }

private:
    void add(const Record& record, const TwinRuns& twins, std::size_t side) {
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
        deeds_.push_back({key, place, call->site.object, sent ? call->sender : call->site.object, call->callback, {}});
    }

    void add(const Change& change, Deed& deed) const {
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
            if (queued->joins && queued->request->request.request == ActionKind::Send) {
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

    Deed& deedAt(FrameNumber frame, Instant instant) { return deeds_[history_.positionOf(frame, instant).call - 1]; }

    const History& history_;
    std::vector<Deed> deeds_;
    std::unordered_map<std::string, std::uint32_t> places_;
    std::unordered_map<std::string, int> repeats_;
};

/// One span in both runs.
class Lineup {
public:
    Lineup(const TwinRuns& twins, FrameNumber frame, std::uint32_t span)
        : sides_{Deeds(twins, 0, frame, span), Deeds(twins, 1, frame, span)},
          phase_(twins.history(0).span({frame, span, 0}).phase) {}

    [[nodiscard]] const Deeds& side(std::size_t index) const { return sides_[index]; }

    /// The left run's call for one of either run.
    [[nodiscard]] const Deed* left(const Deed& deed) const { return sides_[0].find(deed.key); }

    /// Both are of the left run.
    [[nodiscard]] bool changedPlaces(const Deed& a, const Deed& b) const {
        const Deed* otherA = sides_[1].find(a.key);
        const Deed* otherB = sides_[1].find(b.key);
        return a.actor != b.actor && otherA != nullptr && otherB != nullptr &&
               (a.place < b.place) != (otherA->place < otherB->place);
    }

    [[nodiscard]] Suspects alone(const Deed& victim) const {
        return {sides_[0].actorOf(victim), {}, victim.callback, phase_, {}};
    }

    [[nodiscard]] Suspects pair(const Deed& victim, const Deed& partner) const {
        return {sides_[0].actorOf(victim),
                {sides_[0].actorOf(partner, partner.place < victim.place)},
                victim.callback,
                phase_,
                {}};
    }

    /// With all whose calls changed places with the victim's; if `busyOnly`, only those that changed anything.
    [[nodiscard]] std::optional<Suspects> around(const Deed& victim, bool busyOnly) const {
        Suspects suspects = alone(victim);
        std::set<Serial> listed;
        for (const Deed& deed : sides_[0].all()) {
            if (changedPlaces(victim, deed) &&
                (!busyOnly || !deed.writes.empty() || !sides_[1].find(deed.key)->writes.empty()) &&
                listed.insert(deed.actor).second) {
                suspects.partners.push_back(sides_[0].actorOf(deed, deed.place < victim.place));
            }
        }
        return suspects.partners.empty() ? std::nullopt : std::optional(std::move(suspects));
    }

private:
    std::array<Deeds, 2> sides_;
    Phase phase_;
};

/// The calls that wrote a value that differs, as the left run has them.
struct Writers {
    ObjectId affected;
    std::array<std::vector<const Deed*>, 2> bySide;

    [[nodiscard]] std::vector<const Deed*> all() const {
        std::vector<const Deed*> both = bySide[0];
        both.insert(both.end(), bySide[1].begin(), bySide[1].end());
        std::stable_sort(both.begin(), both.end(), [](const Deed* a, const Deed* b) { return a->place < b->place; });
        return both;
    }
};

std::vector<Writers> writersOfMismatches(const TwinRuns& twins, const Lineup& lineup) {
    constexpr std::size_t mostMismatches = 100;
    std::vector<Writers> found;
    for (const TwinRuns::Mismatch& mismatch : twins.atParting()) {
        const Difference& difference = mismatch.differences.front();
        Writers writers{difference.object, {}};
        for (std::size_t side = 0; side < 2; ++side) {
            for (const Deed* deed : lineup.side(side).writersOf(mismatch.serials[side], difference.property)) {
                if (const Deed* left = lineup.left(*deed)) {
                    writers.bySide[side].push_back(left);
                }
            }
        }
        if (!writers.all().empty() && found.size() < mostMismatches) {
            found.push_back(std::move(writers));
        }
    }
    // A value that was written later may only follow from an earlier one.
    std::stable_sort(found.begin(), found.end(), [](const Writers& a, const Writers& b) {
        return a.all().front()->place < b.all().front()->place;
    });
    return found;
}

/// Two that wrote the same value, or one that wrote it and those that it may have read from.
std::optional<Suspects> suspectsAmong(const Writers& writers, const Lineup& lineup) {
    const auto& [left, right] = writers.bySide;
    if (!left.empty() && !right.empty() && lineup.changedPlaces(*left.back(), *right.back())) {
        return lineup.pair(*left.back(), *right.back());
    }
    const auto all = writers.all();
    for (const Deed* victim : all) {
        const auto rival =
            std::find_if(all.begin(), all.end(), [&](const Deed* it) { return lineup.changedPlaces(*victim, *it); });
        if (rival != all.end()) {
            return lineup.pair(*victim, **rival);
        }
    }
    for (const Deed* victim : all) {
        if (auto suspects = lineup.around(*victim, true)) {
            return suspects;
        }
    }
    return std::nullopt;
}

/// Visits the spans before the one in which the runs parted, latest first, until `visit` says false.
template <class Visit>
void forEachEarlierLineup(const TwinRuns& twins, FrameNumber oldest, Visit visit) {
    const History& history = twins.history(0);
    for (FrameNumber frame = twins.frame(); frame >= std::max(oldest, history.firstFrame()); --frame) {
        const auto& spans = history.frame(frame).spans;
        for (auto span = frame == twins.frame() ? twins.partingSpan() : static_cast<std::uint32_t>(spans.size());
             span-- > 0;) {
            if (!visit(Lineup(twins, frame, span))) {
                return;
            }
        }
    }
}

/// What a call read may have lain unseen since an earlier call, in a script's local or a private member.
std::optional<Suspects> suspectsEarlier(const TwinRuns& twins, Serial victim) {
    std::optional<Suspects> found;
    forEachEarlierLineup(twins, 0, [&](const Lineup& lineup) {
        return std::ranges::none_of(lineup.side(0).all(), [&](const Deed& deed) {
            found = deed.object == victim ? lineup.around(deed, true) : std::nullopt;
            return found.has_value();
        });
    });
    return found;
}

std::optional<Suspects> swappedCallsOf(const Lineup& lineup, Serial one, Serial other) {
    const auto& deeds = lineup.side(0).all();
    const auto first = std::ranges::find(deeds, one, &Deed::actor);
    const auto second = std::ranges::find(deeds, other, &Deed::actor);
    const bool swapped = first != deeds.end() && second != deeds.end() && lineup.changedPlaces(*first, *second);
    return swapped ? std::optional(lineup.pair(*first, *second)) : std::nullopt;
}

/// A call that only one run makes, such as that of a collision which an earlier one has undone.
std::optional<Suspects> suspectsByOrder(const Lineup& lineup) {
    for (const bool busyOnly : {true, false}) {
        for (const Deed& deed : lineup.side(0).all()) {
            if (auto suspects = busyOnly && deed.writes.empty() ? std::nullopt : lineup.around(deed, busyOnly)) {
                return suspects;
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Suspects> findSuspects(const TwinRuns& twins) {
    const Lineup lineup(twins, twins.frame(), twins.partingSpan());
    const auto written = writersOfMismatches(twins, lineup);
    for (const Writers& writers : written) {
        if (auto suspects = suspectsAmong(writers, lineup)) {
            suspects->affected = writers.affected;
            return suspects;
        }
    }
    if (written.empty()) {
        return suspectsByOrder(lineup);
    }
    const Deed& victim = *written.front().all().front();
    auto suspects = suspectsEarlier(twins, victim.object);
    suspects = suspects ? suspects : lineup.around(victim, false);
    Suspects found = suspects.value_or(lineup.alone(victim));
    found.affected = written.front().affected;
    return found;
}

std::optional<Suspects> suspectCallsOf(const TwinRuns& twins, const ObjectId& one, const ObjectId& other,
                                       const ObjectId& reader) {
    std::optional<Suspects> found;
    const auto consider = [&](const Lineup& lineup) {
        auto calls = swappedCallsOf(lineup, twins.history(0).find(one), twins.history(0).find(other));
        if (!calls) {
            return true;
        }
        const bool certain = calls->victim.receiver == reader; // Their events to it need no earlier cause.
        const bool unclear = !certain && found && calls->callback != found->callback;
        found = unclear ? std::nullopt : std::move(calls);
        return !certain && !unclear;
    };
    if (consider(Lineup(twins, twins.frame(), twins.partingSpan()))) {
        forEachEarlierLineup(twins, twins.frame() - 1, consider);
    }
    return found;
}

} // namespace fw
