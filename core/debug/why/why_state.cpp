#include "core/debug/history/record_text.h"
#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {
namespace {

/// What an enable request asks for; none for any other record.
std::optional<bool> flagAskedBy(const RequestRecord& request) {
    if (request.request == ActionKind::Toggle) {
        return request.enabled;
    }
    const bool isFlag = request.request == ActionKind::Enable || request.request == ActionKind::Disable;
    return isFlag ? std::optional(request.request == ActionKind::Enable) : std::nullopt;
}

FrameNumber frameOfNext(Phase phase, const Record& record) {
    return record.frame + (record.phase != Phase::Load && record.phase < phase ? 0 : 1);
}

/// Visits the requests before `next`, latest first, until `visit` says false. It looks no further back than `oldest`.
template <class Visit>
void forEachEarlierRequest(const History& history, FrameNumber frame, Seq next, FrameNumber oldest, Visit visit) {
    for (std::optional<FrameNumber> number = frame; number && *number >= oldest;
         number = history.frameBeyond(*number, Direction::Backward)) {
        const FrameLog& log = history.frame(*number);
        const auto entries = log.entriesIn(log.first, next);
        for (std::size_t index = entries.size(); index-- > 0;) {
            const auto* record = std::get_if<std::shared_ptr<const Record>>(&entries[index].what);
            const auto* request = record != nullptr ? std::get_if<RequestRecord>(&(*record)->what) : nullptr;
            if (request != nullptr && !visit(**record, *request)) {
                return;
            }
        }
    }
}

} // namespace

void Explainer::explainState() {
    const Stretch* stretch = stretchAt(object_, moment_.position());
    if (stretch == nullptr) {
        if (info_.lifetime.empty()) {
            say(Topic::State, "That object does not exist" + inFrame_ + ".");
            return;
        }
        const Stretch& first = info_.lifetime.front();
        say(Topic::State, self_ + " does not exist yet" + inFrame_ + ". It is " +
                              (first.standing == Standing::Pending ? "asked for in " : "created in ") +
                              link(frameText(first.from.frame), first.record) + ".");
        return;
    }
    const Words since = link(frameText(stretch->from.frame), stretch->record);
    if (state_.status.life == Life::Pending) {
        explainPending();
    } else if (state_.status.life == Life::Dropped) {
        explainDropped();
    } else if (state_.status.life == Life::Destroyed) {
        say(Topic::State, self_ + " was destroyed in " + since + "." + whyRemoved(object_) + whoSpawned());
    } else if (state_.status.marked) {
        const bool late = stretch->from.frame == 0 || history_.span(stretch->from).phase >= Phase::Delete;
        say(Topic::State, self_ + " is marked for removal, and is destroyed in delete of " +
                              frameText(stretch->from.frame + (late ? 1 : 0)) + "." + whyRemoved(object_));
    } else if (state_.status.combined) {
        explainEnabled();
    } else {
        const auto spawn = requestAt(info_.spawnRequest);
        const bool spawnedSo =
            spawn && spawn->enabled == false && moment_.object(spawn->object).status.flagCause == noSeq;
        say(Topic::State, self_ + " is disabled" + inFrame_ +
                              (state_.status.ownFlag ? ": " + whyDisabled() : "." + whyFlagIsOff(object_)) +
                              (spawnedSo ? Words() : whoSpawned()));
    }
    explainComingChange();
}

void Explainer::explainPending() {
    const PendingRequest* spawn = queued(info_.spawnRequest);
    const std::string due = "spawn of " + frameText(spawn != nullptr ? spawn->dueFrame : frame_ + 1);
    const Status& parent = moment_.object(state_.parent).status;
    if (state_.parent != noObject && (parent.marked || parent.life >= Life::Destroyed)) {
        say(Topic::State, self_ + " is pending, but will be dropped in " + due + ": its parent " + name(state_.parent) +
                              " is removed." + whyRemoved(state_.parent) + whoSpawned());
    } else {
        say(Topic::State, self_ + " is pending: it will be created in " + due + "." + whoSpawned());
    }
}

void Explainer::explainDropped() {
    const Stretch& end = info_.lifetime.back();
    const Words when = link(frameText(end.from.frame), end.record);
    if (state_.status.endCause != noSeq) {
        say(Topic::State, self_ + " was never created: its spawn was cancelled in " + when + "." + whyRemoved(object_) +
                              whoSpawned());
        return;
    }
    const Life parent = moment_.object(state_.parent).status.life;
    say(Topic::State,
        self_ + " was never created: its spawn was dropped in " + when + ", since its parent " + name(state_.parent) +
            (parent == Life::Dropped ? " was never created." : " had been removed.") +
            (moment_.object(state_.parent).status.endCause != noSeq ? whyRemoved(state_.parent) : Words()) +
            whoSpawned());
}

void Explainer::explainEnabled() {
    const Stretch& stretch = *stretchAt(object_, moment_.position());
    const auto record = history_.record(stretch.record);
    const auto* transition = record ? std::get_if<TransitionRecord>(&record->what) : nullptr;
    Words words = self_ + " is enabled" + inFrame_;
    if (transition != nullptr && transition->transition == Transition::Enabled) {
        const auto request = requestAt(transition->cause);
        const Words what = !request                ? Words("for that")
                           : flagAskedBy(*request) ? "to enable " + targetOf(transition->cause)
                           : request->request == ActionKind::SetParent
                               ? "to give " + targetOf(transition->cause) + " another parent"
                               : "to remove " + targetOf(transition->cause);
        words += ". " + asked(transition->cause, what) + "; it took effect in " +
                 link(frameText(stretch.from.frame), stretch.record) + ".";
    } else {
        words += ", and has been since " +
                 (stretch.from.frame == 0 ? Words("the load") : link(frameText(stretch.from.frame), stretch.record)) +
                 ".";
    }
    say(Topic::State, words + whoSpawned());
}

void Explainer::explainComingChange() {
    if (state_.alive() && !state_.status.marked && moment_.isAboutToChange(object_)) {
        const bool late = frame_ == 0 || moment_.span().phase >= Phase::State;
        say(Topic::State, self_ + " is about to be " + (state_.status.combined ? "disabled" : "enabled") +
                              ", in state of " + frameText(frame_ + (late ? 1 : 0)) + "." + whyAboutToChange());
    }
}

Serial Explainer::disabledAncestor() const {
    Serial ancestor = state_.parent;
    while (ancestor != noObject && moment_.object(ancestor).status.ownFlag) {
        ancestor = moment_.object(ancestor).parent;
    }
    return ancestor;
}

Words Explainer::whyDisabled() const {
    const Serial ancestor = disabledAncestor();
    if (!state_.status.ownFlag) {
        return "it is disabled." + whyFlagIsOff(object_) +
               (ancestor == noObject ? Words() : " Its ancestor " + name(ancestor) + " is disabled too.");
    }
    if (ancestor == noObject) {
        return isTraceOnly() ? Words("it is disabled, and the trace does not say why.") : whyStillDisabled();
    }
    return "its ancestor " + name(ancestor) + " is disabled." + whyFlagIsOff(ancestor) + whyReparented();
}

/// For an object that has left its disabled ancestor since `state` last ran.
Words Explainer::whyStillDisabled() const {
    const auto& spans = history_.frame(frame_ - 1).spans;
    const auto lastState =
        static_cast<std::uint32_t>(std::ranges::find(spans, Phase::State, &PhaseSpan::phase) - spans.begin());
    const Stretch* stretch = stretchAt(object_, moment_.position());
    const Position settled = std::max(startOf(Phase::State).value_or(Position{frame_ - 1, lastState, 0}),
                                      stretch != nullptr ? stretch->from : Position{});
    return asOf(settled,
                [](const Explainer& then) -> Words {
                    const Serial ancestor = then.disabledAncestor();
                    if (ancestor == noObject) {
                        return "it stood under a disabled object when state last ran.";
                    }
                    return "it stood under " + then.name(ancestor) + ", which was disabled, when state last ran." +
                           then.whyFlagIsOff(ancestor);
                }) +
           " Its new place counts from the next state.";
}

Words Explainer::whyFlagIsOff(Serial object) const {
    const Seq cause = moment_.object(object).status.flagCause;
    if (cause == noSeq) {
        const auto spawn = requestAt(history_.info(object).spawnRequest);
        if (spawn && spawn->object == object && spawn->enabled == false) {
            return " " + asked(history_.info(object).spawnRequest, "to spawn it disabled") + ".";
        }
        const bool wasEnabled = std::ranges::any_of(history_.info(object).lifetime, [&](const Stretch& it) {
            return it.standing == Standing::Enabled && it.from <= moment_.position();
        });
        return !isTraceOnly() ? " It was disabled at spawn, and nothing has enabled it since."
               : wasEnabled   ? " The trace does not say who asked for that."
                              : " It has been disabled since the trace first shows it.";
    }
    Words words = " " + asked(cause);
    if (const auto effects = history_.effectsOf(cause); !effects.empty()) {
        words += "; it took effect in " +
                 link(frameText(history_.after(effects.front()).value_or(Position{}).frame), effects.front());
    } else if (const auto record = history_.record(cause)) {
        words += "; it took effect in " + frameText(frameOfNext(Phase::State, *record));
    }
    return words + ".";
}

Words Explainer::whyRemoved(Serial object) const {
    const Seq cause = moment_.object(object).status.endCause;
    const auto request = requestAt(cause);
    const Words target = object == object_ ? targetOf(cause) : name(request ? request->object : object);
    return " " +
           asked(cause,
                 "to remove " + target + (request && request->request == ActionKind::RemoveNow ? " at once" : "")) +
           ".";
}

Words Explainer::whyAboutToChange() const {
    for (Serial at = object_; at != noObject; at = moment_.object(at).parent) {
        const Status& status = moment_.object(at).status;
        if (status.requested == !state_.status.combined && status.ownFlag != *status.requested) {
            return " " +
                   asked(status.request,
                         (*status.requested ? "to enable " : "to disable ") + targetOf(status.request)) +
                   ".";
        }
    }
    const Words moved = whyReparented();
    return moved.phrases.empty() ? " It has another parent now, since the one it had was destroyed." : moved;
}

Words Explainer::whyReparented() const {
    std::set<Serial> line;
    for (Serial at = object_; at != noObject; at = moment_.object(at).parent) {
        line.insert(at);
    }
    const Stretch* stretch = stretchAt(object_, moment_.position());
    const FrameNumber since = moment_.isAboutToChange(object_) || stretch == nullptr ? frame_ : stretch->from.frame;
    Words words;
    forEachEarlierRequest(history_, frame_, next_, since - 1, [&](const Record& record, const RequestRecord& request) {
        if (request.request == ActionKind::SetParent && line.contains(request.object)) {
            const Words where =
                request.parent == noObject ? Words(" at the top level") : " under " + name(request.parent);
            words = " " + asked(record.seq, "to put " + targetOf(record.seq) + where) + ".";
        }
        return words.phrases.empty();
    });
    return words;
}

Words Explainer::whoSpawned() const {
    return info_.spawnRequest == noSeq
               ? Words()
               : " " + asked(info_.spawnRequest, "to spawn " + targetOf(info_.spawnRequest)) + ".";
}

void Explainer::explainRequests() {
    explainOverrides(object_);
    if (const Serial ancestor = state_.alive() ? disabledAncestor() : noObject; ancestor != noObject) {
        explainOverrides(ancestor);
    }
    const Status& status = state_.status;
    if (status.requested && !moment_.isAboutToChange(object_)) {
        const bool parentWillBeOn = state_.parent == noObject || moment_.object(state_.parent).status.combined !=
                                                                     moment_.isAboutToChange(state_.parent);
        const char* outcome =
            status.life == Life::Pending           ? "That takes effect in state, after its init."
            : *status.requested == status.ownFlag  ? "That changes nothing: its own flag is so already."
            : *status.requested || !parentWillBeOn ? "That sets its own flag, but an ancestor keeps it disabled."
                                                   : "That keeps it disabled, where it would have come on.";
        say(Topic::Request,
            asked(status.request, (*status.requested ? "to enable " : "to disable ") + self_) + ". " + outcome);
    }
    const NameOf nameOfObject = [this](Serial serial) { return std::string_view(history_.info(serial).name); };
    for (const Record& record : records_) {
        const auto* request = std::get_if<RequestRecord>(&record.what);
        if (request != nullptr && record.seq < next_ &&
            (request->request == ActionKind::SetParent || request->request == ActionKind::Move ||
             request->request == ActionKind::RemoveComponent)) {
            say(Topic::Request,
                asked(record.seq, "to " + requestText(*request, nameOfObject)) + "; it took effect at once.");
        }
    }
}

/// Looks at the requests that wait for `state`, and at those that it last had for the object.
void Explainer::explainOverrides(Serial object) {
    const auto& lifetime = history_.info(object).lifetime;
    const auto removed = std::find_if(lifetime.begin(), lifetime.end(), [&](const Stretch& it) {
        return it.standing >= Standing::Marked && it.from <= moment_.position();
    });
    struct Winner {
        Seq seq = noSeq;
        FrameNumber due = -1;
        bool on = false;
    } winner;
    int rounds = 0;
    const auto visit = [&](const Record& record, const RequestRecord& request) {
        const auto on = request.object == object ? flagAskedBy(request) : std::nullopt;
        if (!on) {
            return true;
        }
        const FrameNumber due = frameOfNext(Phase::State, record);
        const auto words = [&] { return asked(record.seq, (*on ? "to enable " : "to disable ") + name(object)); };
        if (removed != lifetime.end() &&
            (due > removed->from.frame ||
             (due == removed->from.frame && history_.span(removed->from).phase < Phase::State))) {
            say(Topic::Request, words() + ". That came to nothing, since it was " + link("removed", removed->record) +
                                    " before state ran.");
        } else if (due != winner.due) {
            winner = {record.seq, due, *on};
            rounds += queued(record.seq) == nullptr ? 1 : 0;
        } else if (*on != winner.on) {
            say(Topic::Request, words() + ", but that was overridden, since only the last request counts. " +
                                    asked(winner.seq, winner.on ? "to enable it" : "to disable it") + ".");
        }
        return rounds < 2;
    };
    const bool spawned = history_.info(object).spawnRequest != noSeq;
    const auto birth = spawned ? history_.after(history_.info(object).spawnRequest) : std::nullopt;
    forEachEarlierRequest(history_, frame_, next_, birth.value_or(history_.begin()).frame, visit);
}

} // namespace fw
