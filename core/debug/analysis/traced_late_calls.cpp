// A call of an object that is marked, destroyed or disabled, which still changes others.

#include "core/debug/analysis/trace_detector.h"

namespace fw {
namespace {

class TracedLateCalls final : public TraceDetector {
public:
    using TraceDetector::TraceDetector;

    void examine(const TracedFrame& frame) override {
        periodicCalls_.clear();
        for (const TracedCall& call : frame.calls) {
            if (call.isPeriodic()) {
                periodicCalls_.push_back(call.seq);
            }
        }
        for (const TracedCall& call : frame.calls) {
            // What runs within the call that ended its object is part of that end.
            if (isOut(call) && call.root->seq > call.stageBegan && isEntryPoint(call)) {
                examineCall(call, endOf(call));
            }
        }
    }

private:
    /// How an object came to be marked, destroyed or disabled.
    struct End {
        std::optional<Record> transition;
        std::optional<RequestRecord> request{};
        std::vector<CallRecord> calls{}; ///< That which made the request, and those that it is nested in.
    };

    [[nodiscard]] static bool isOut(const TracedCall& call) {
        return call.stage > LifeStage::Enabled && call.stageBegan != noSeq;
    }

    [[nodiscard]] bool isEntryPoint(const TracedCall& call) const {
        for (const TracedCall* it = &call; it != nullptr; it = it->parent) {
            const bool isLifecycle =
                it->record.callback == CallbackRole::Destroy ||
                (call.stage == LifeStage::Disabled && history().profile().findEvent(it->record.event) != nullptr);
            if (isLifecycle || (it != &call && isOut(*it))) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] End endOf(const TracedCall& call) const {
        End end{history().record(call.stageBegan)};
        end.request = history().recordAs<RequestRecord>(end.transition ? causeOf(*end.transition) : noSeq);
        for (auto it = history().recordAs<CallRecord>(end.request ? end.request->by : noSeq); it;
             it = history().recordAs<CallRecord>(it->inside)) {
            end.calls.push_back(*it);
        }
        return end;
    }

    /// Both sides of a collision get their call, and all scripts of an object that removes itself get its event.
    [[nodiscard]] bool sharesItsOccasion(const CallRecord& call, const CallRecord& ending, Serial removed) const {
        const Serial ender = ending.site.object;
        if (call.other != noObject) {
            return ending.other == call.other || run().isPartOf(ender, call.other) ||
                   run().state().object(call.other).parent == ender;
        }
        const bool isSameOccasion = call.event.empty() ? call.callback == ending.callback
                                                       : call.event == ending.event && call.sender == ending.sender;
        return isSameOccasion && (call.site != ending.site || call.callback != ending.callback) &&
               run().isPartOf(ender, removed);
    }

    /// The engine is taking it apart, and tells it so: no other object has its turn before it is gone.
    [[nodiscard]] bool isTeardown(const TracedCall& call) const {
        const std::vector<LifeInterval>& lifetime = history().info(call.object()).lifetime;
        const LifeInterval last = lifetime.empty() ? LifeInterval() : lifetime.back();
        const Position position = history().after(call.seq).value_or(Position());
        if (call.root->isPeriodic() || last.stage != LifeStage::Gone || last.record < call.seq ||
            last.from.frame != position.frame || last.from.span != position.span) {
            return false;
        }
        return std::ranges::lower_bound(periodicCalls_, call.seq) ==
               std::ranges::lower_bound(periodicCalls_, last.record);
    }

    [[nodiscard]] bool changesOthers(const TracedEffect& effect, const TracedCall& call) const {
        const Serial victim = effect.place.object;
        if (effect.request == nullptr) {
            return survives(victim) && !run().isPartOf(victim, call.object());
        }
        const Status& target = effect.target;
        const bool isIdle = effect.asks(RequestRole::Other) ||
                            (effect.asks(RequestRole::Send) && !effect.request->due) ||
                            effect.request->flag() == target.requested.value_or(target.ownFlag);
        return effect.asks(RequestRole::Spawn) ||
               (!isIdle && target.exists() && !target.marked && !run().isPartOf(victim, call.object()));
    }

    void examineCall(const TracedCall& call, const End& end) {
        // What it scheduled in the call that ended it, or since, is meant to come afterwards.
        const auto cause = history().recordAs<RequestRecord>(call.record.cause);
        const bool isScheduled = cause && cause->caller == call.object();
        const bool isOfThisFrame = end.transition && end.transition->frame == call.frame;
        const auto isShared = [&](const CallRecord& it) {
            return end.request && sharesItsOccasion(call.root->record, it, end.request->object);
        };
        // A trace that begins in mid-game restates what had ended by then, but not how.
        const bool isUntold = !end.transition || (!end.request && end.transition->frame == history().firstFrame());
        if (isUntold || (isScheduled && history().before(call.record.cause) >= positionOfEnd(call, end)) ||
            (cause && call.record.cause == causeOf(*end.transition)) ||
            (isOfThisFrame && std::ranges::any_of(end.calls, isShared)) || (!isScheduled && isTeardown(call))) {
            return;
        }
        const TracedEffect* found = nullptr;
        for (const TracedEffect* effect : call.allEffects()) {
            if (effect->asks(RequestRole::Enable) && run().isPartOf(call.object(), effect->place.object)) {
                return; // It waited for its turn to come back.
            }
            if (changesOthers(*effect, call) && (call.stage != LifeStage::Marked || run().isDeliberate(*effect)) &&
                (found == nullptr || (isMinor(*found, call) && !isMinor(*effect, call)))) {
                found = effect;
            }
        }
        // A script that calls a disabled object, as one in a pool, knows what it is doing.
        if (found != nullptr && (call.stage != LifeStage::Disabled || call.handler == &call)) {
            const bool isSure = call.stage != LifeStage::Disabled || isScheduled;
            reportCall(call, end, *found, isSure && !isMinor(*found, call) ? Certainty::Bug : Certainty::Suspicion);
        }
    }

    [[nodiscard]] std::optional<Position> positionOfEnd(const TracedCall& call, const End& end) const {
        return history().before(end.request && end.request->by != noSeq ? end.request->by : call.stageBegan);
    }

    /// In its last frame, an object may well fire one more shot, or swallow one.
    [[nodiscard]] static bool isMinor(const TracedEffect& effect, const TracedCall& call) {
        return call.stage == LifeStage::Marked && effect.request != nullptr &&
               (effect.asks(RequestRole::Spawn) ||
                (effect.place.object == call.record.other && !effect.asks(RequestRole::Send)));
    }

    void reportCall(const TracedCall& call, const End& end, const TracedEffect& effect, Certainty certainty) {
        const Record& transition = end.transition.value();
        const Profile& profile = history().profile();
        std::string words = inFrameText(transition.frame) + ", " + name(call.object()) + " is " +
                            profile.nameOf(std::get<TransitionRecord>(transition.what).transition);
        if (end.request && !end.calls.empty()) {
            words += ", since " + text(end.calls.front()) + " " + text(*end.request);
        }
        const auto rule = profile.rules.find(LifecycleRule::MarkedIsStillCalled);
        const bool hasRule = call.stage == LifeStage::Marked && rule != profile.rules.end();
        words += (transition.frame == call.frame ? ". Then " : ". " + inFrameText(call.frame) + ", ") +
                 text(call.record) + " still " + text(effect) + (hasRule ? ": " + rule->second : "") + ".";
        report(call.stage == LifeStage::Marked ? kinds::tracedWhileMarked
               : call.stage == LifeStage::Gone ? kinds::tracedOutliving
                                               : kinds::tracedWhileDisabled,
               certainty,
               {effect,
                {call.object(), effect.place.object, end.request ? end.request->caller : noObject},
                {call.record.source, end.request ? end.request->source : Source()}},
               std::move(words));
    }

    std::vector<Seq> periodicCalls_; ///< Of the frame.
};

} // namespace

std::unique_ptr<TraceDetector> detectTracedLateCalls(const TracedRun& run) {
    return std::make_unique<TracedLateCalls>(run);
}

} // namespace fw
