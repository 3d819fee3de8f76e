// A value that one handler writes, and another overwrites in the same frame without having read it.

#include "core/debug/analysis/trace_detector.h"
#include "core/debug/history/component_state.h"

namespace fw {
namespace {

class TracedOverwrites final : public TraceDetector {
public:
    using TraceDetector::TraceDetector;

    void examine(const TracedFrame& frame) override {
        std::unordered_map<Serial, std::vector<const TracedEffect*>> lastWrites; // By object, one for each value.
        for (const TracedEffect& write : frame.effects) {
            if (write.request != nullptr || !run().tellsOfRelativeWrites()) {
                continue;
            }
            auto& known = lastWrites[write.place.object];
            const auto last = std::ranges::find(known, write.place, &TracedEffect::place);
            if (last == known.end()) {
                known.push_back(&write);
            } else if (const TracedEffect& lost = *std::exchange(*last, &write); isOverwrite(lost, write)) {
                examineOverwrite(lost, write, frame);
            }
        }
    }

private:
    /// Those of a number, a vector or a list of numbers, as a vector in the plane is.
    [[nodiscard]] static std::vector<double> numbersOf(const Value& value) {
        if (const auto* vector = value.as<DVec3>()) {
            return {vector->x, vector->y, vector->z};
        }
        std::vector<double> numbers;
        const auto* list = value.as<ValueList>();
        for (const Value& item : list != nullptr ? std::span(*list) : std::span(&value, 1)) {
            if (item.as<double>() == nullptr) {
                return {};
            }
            numbers.push_back(*item.as<double>());
        }
        return numbers;
    }

    /// A write's two sides, reduced to the number that the lost write has changed most. Two handlers may each own
    /// an axis.
    [[nodiscard]] static std::pair<Value, Value> sidesOf(const TracedEffect& write, const TracedEffect& lost) {
        const std::array all{numbersOf(lost.from), numbersOf(lost.to), numbersOf(write.from), numbersOf(write.to)};
        if (all[0].empty() || std::ranges::any_of(all, [&](const auto& it) { return it.size() != all[0].size(); })) {
            return {write.from, write.to};
        }
        std::size_t most = 0;
        for (std::size_t axis = 1; axis < all[0].size(); ++axis) {
            most = std::abs(all[1][axis] - all[0][axis]) > std::abs(all[1][most] - all[0][most]) ? axis : most;
        }
        return {all[2][most], all[3][most]};
    }

    [[nodiscard]] bool isOverwrite(const TracedEffect& lost, const TracedEffect& write) const {
        if (write.relative == true || lost.call == nullptr || write.call == nullptr || !survives(write.place.object)) {
            return false;
        }
        const TracedCall& loser = *lost.call->handler;
        const TracedCall& winner = *write.call->handler;
        // What an object starts with is there to be replaced, and a handler may answer what its caller has set.
        const auto& lifetime = history().info(write.place.object).lifetime;
        const bool isNew = !lifetime.empty() && lifetime.front().from.frame >= winner.frame;
        if (isNew || loser.root->record.callback == CallbackRole::Init || winner.isWithin(loser) ||
            (lost.call->isSameFunctionAs(*write.call) && lost.source == write.source)) {
            return false;
        }
        // Of a table, each may have written another entry.
        const auto [from, to] = sidesOf(write, lost);
        return from != to && to.as<Fields>() == nullptr && to.as<ValueList>() == nullptr;
    }

    /// A trace holds no reads, so any call that had a turn may have used the value. Others than its object's seldom
    /// do, unless it is a flag. The engine uses what is not a script's as it simulates and draws.
    [[nodiscard]] bool mayHaveBeenUsed(const TracedEffect& lost, const TracedEffect& write,
                                       const TracedFrame& frame) const {
        const FrameLog& log = history().frame(frame.number);
        const ComponentData& holder =
            authoredComponent(history().info(write.place.object), static_cast<std::size_t>(write.place.component));
        const bool isScripts = history().profile().components.find(holder.type) == ComponentRole::Script;
        const auto readsTheWorld = [&](const PhaseSpan& it) {
            return !isScripts && (it.phase == PhaseRole::Physics || it.phase == PhaseRole::Motion ||
                                  it.phase == PhaseRole::Collision || it.phase == PhaseRole::Draw);
        };
        const auto& readers = frame.callsOf(lost.to.as<bool>() != nullptr ? noObject : write.place.object);
        const auto firstAfter = [&](const TracedEffect& it) {
            return std::ranges::lower_bound(readers, log.first + it.at.records, {}, &TracedCall::seq);
        };
        return std::any_of(log.spans.begin() + lost.at.span + 1, log.spans.begin() + write.at.span + 1,
                           readsTheWorld) ||
               std::any_of(firstAfter(lost), firstAfter(write),
                           [&](const TracedCall* it) { return !write.call->isWithin(*it); });
    }

    void examineOverwrite(const TracedEffect& lost, const TracedEffect& write, const TracedFrame& frame) {
        const TracedCall& loser = *lost.call->handler;
        const TracedCall& winner = *write.call->handler;
        const Serial owner = write.place.object;
        // A write that changes nothing is not in a trace, so one that comes in every frame may show only as it undoes.
        const Value now = sidesOf(write, lost).second;
        const bool undoes = now == sidesOf(lost, lost).first;
        const bool isRoutine = winner.root->isPeriodic() && (undoes || run().repeats(write));
        // If it may have read the value, only a vector that is put back exactly is worth a note.
        const bool isBlind = write.relative == false;
        if (!isBlind && !(isRoutine && undoes && lost.to.as<DVec3>() != nullptr)) {
            return;
        }
        const bool overridesDefault =
            loser.isPeriodic() && (!isRoutine || (loser.object() == owner && winner.object() != owner) ||
                                   loser.record.site == winner.record.site);
        if (overridesDefault || mayHaveBeenUsed(lost, write, frame)) {
            return;
        }
        report(kinds::lostWrite, isRoutine && isBlind ? Certainty::Bug : Certainty::Suspicion,
               {write, {winner.object(), loser.object(), owner}, {lost.source}},
               inFrameText(frame.number) + ", " + text(loser.record) + " sets " + text(write.place) + " to " +
                   valueText(lost.to) + ". Then " + text(winner.record) + " sets it to " + valueText(write.to) +
                   (isBlind ? ", without having read it." : ", and may not have read it."));
    }
};

} // namespace

std::unique_ptr<TraceDetector> detectTracedOverwrites(const TracedRun& run) {
    return std::make_unique<TracedOverwrites>(run);
}

} // namespace fw
