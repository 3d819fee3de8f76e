// A marked object's call, or a destroyed object's function, that still changes others.

#include "core/debug/analysis/detector.h"

namespace fw {
namespace {

class DeadActors final : public Detector {
public:
    using Detector::Detector;

private:
    void called(const WatchedCall& call) override {
        if (call.wasMarked && call.callback != CallbackRole::Destroy && !isPartOfItsDeath(call)) {
            examineMarked(call);
        }
        for (const Operation& operation : call.operations) {
            if (operation.deadCode != noObject) {
                examineDeadCode(call, operation);
            } else if (operation.isWrite() && placeOf(operation).object != call.object &&
                       (operation.to.type == Sample::Type::Function || operation.to.type == Sample::Type::Table)) {
                lastHandedOver_[call.object] = call.frame();
            }
        }
    }

    /// Both sides of a collision get their call, and all components of an object get its event.
    [[nodiscard]] bool isPartOfItsDeath(const WatchedCall& call) const {
        const CallInfo& marker = object(call.object).markedBy;
        if (call.callback == CallbackRole::Collision) {
            return marker.object == call.other || (marker.object == call.object && marker.other == call.other);
        }
        return run().objects().isPartOf(call.object, marker.object) && marker.handler != call.handler &&
               marker.callback == call.callback;
    }

    /// The object that an operation changes, unless that is dead too. For what all share, the top level.
    [[nodiscard]] std::optional<Serial> livingVictimOf(const Operation& operation, Serial actor) const {
        const Serial victim =
            operation.request != nullptr ? operation.request->record.object : placeOf(operation).object;
        const LifeState& state = operation.request != nullptr ? operation.request->target : object(victim).state;
        const bool isDead = victim != noObject && !operation.asks(RequestRole::Spawn) &&
                            (victim == actor || state.marked || (!state.alive && !state.pending));
        // Whoever ends a level is often on its way out, and asking twice does no harm.
        return isDead || !operation.hasEffect() || operation.asks(RequestRole::LoadScene) ? std::nullopt
                                                                                          : std::optional(victim);
    }

    void examineMarked(const WatchedCall& call) {
        const CallInfo& marker = object(call.object).markedBy;
        for (const Operation& operation : call.operations) {
            if (operation.isRead() && placeOf(operation).kind == PlaceKind::Marked &&
                placeOf(operation).object == call.object) {
                return;
            }
            const auto victim = livingVictimOf(operation, call.object);
            if (!victim || !call.isDeliberate(operation) || (call.isPeriodic() && call.isFirst)) {
                continue;
            }
            // A target may well swallow each shot that reaches it.
            const bool swallows =
                operation.request != nullptr && *victim == call.other && !operation.asks(RequestRole::Send);
            const bool countsAsVictim = !operation.asks(RequestRole::Spawn);
            report(kinds::doneWhileMarked, swallows ? Certainty::Suspicion : Certainty::Bug,
                   {{call.object, countsAsVictim ? *victim : noObject, marker.object},
                    run().profile().nameOf(call.callback),
                    {{call, operation}}},
                   opening(call.frame()) + text(marker) + " removes " + name(call.object) +
                       ". A marked object still gets the calls of the running phase, and " + text(call) + " " +
                       text(operation) + ".");
            if (!swallows) {
                return;
            }
        }
    }

    void examineDeadCode(const WatchedCall& call, const Operation& operation) {
        const Serial dead = operation.deadCode;
        const FrameNumber removedIn = object(dead).markedBy.frame();
        const auto handedOver = lastHandedOver_.find(dead);
        if (handedOver != lastHandedOver_.end() && handedOver->second >= removedIn) {
            return; // It left that function behind on purpose, as for a timer.
        }
        DeadFunction& function = deadFunctions_[{dead, operation.deadLine}];
        function.calls += std::exchange(function.lastCall, call.seq) != call.seq ? 1 : 0;
        function.usesOwnState = function.usesOwnState ||
                                (placeOf(operation).object == dead && operation.from.type != Sample::Type::Nil) ||
                                (placeOf(operation).object == dead && operation.isWrite());
        const bool isBug = livingVictimOf(operation, dead).has_value();
        if (!operation.hasEffect() || (function.effect && (function.changesOthers || !isBug))) {
            return;
        }
        function.effect = {call, operation};
        function.changesOthers = isBug;
        function.words = text(operation);
    }

    void runEnded() override {
        for (const auto& [key, function] : deadFunctions_) {
            if (!function.effect) {
                continue;
            }
            const Serial dead = key.first;
            const CallInfo& call = function.effect.call;
            // A function that keeps to its arguments may be a library's, which outlives whoever defined it.
            // A change of scene takes its author too. But a successor, as after a restart, signs up beside it.
            const bool hasSuccessor =
                object(dead).wentWithScene && run().objects().findIn(call.frame(), object(dead).id) != dead;
            const bool isListener =
                function.usesOwnState || hasSuccessor || (function.calls > 1 && object(dead).spawnRoot != noObject) ||
                (!object(dead).wentWithScene && object(dead).markedBy.frame() > object(dead).createdIn + 1);
            report(kinds::outlivedObject, function.changesOthers && isListener ? Certainty::Bug : Certainty::Suspicion,
                   {{dead, call.object}, {}, {function.effect, {call, {.line = key.second}}}},
                   name(dead) +
                       (object(dead).wentWithScene ? " goes with the change of scene that is asked for "
                                                   : " is removed ") +
                       inFrame(object(dead).markedBy.frame()) + ". " + opening(call.frame()) + text(call) +
                       " still calls a function of its script, which " + function.words + ".");
        }
    }

    struct DeadFunction {
        int calls = 0;
        Seq lastCall = noSeq;
        bool usesOwnState = false;
        bool changesOthers = false;
        Occurrence effect;
        std::string words;
    };

    std::map<std::pair<Serial, LineId>, DeadFunction> deadFunctions_;
    /// When each object last stored a function or a table outside itself.
    std::unordered_map<Serial, FrameNumber> lastHandedOver_;
};

} // namespace

std::unique_ptr<Detector> detectDeadActors(const WatchedRun& run) {
    return std::make_unique<DeadActors>(run);
}

} // namespace fw
