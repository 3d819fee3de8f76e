#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {

void Explainer::explainState() {
    const LifeInterval* interval = intervalAt(moment_.position());
    if (interval == nullptr) {
        if (info_.lifetime.empty()) {
            say(Topic::State, "That object does not exist" + inFrame_ + ".");
            return;
        }
        const LifeInterval& first = info_.lifetime.front();
        const Words when = link(frameText(first.from.frame), first.record);
        say(Topic::State, info_.appeared
                              ? "The trace first mentions " + self_ + " in " + when + "."
                              : self_ + " does not exist yet" + inFrame_ + ". It is " +
                                    (first.stage == LifeStage::Pending ? "asked for in " : "created in ") + when + ".");
        return;
    }
    const Words since = link(frameText(interval->from.frame), interval->record);
    if (state_.status.life == Life::Pending) {
        explainPending();
    } else if (state_.status.life == Life::Dropped) {
        explainDropped();
    } else if (state_.status.life == Life::Destroyed) {
        say(Topic::State, self_ + " was destroyed in " + since + "." + whyRemoved(object_) + whoSpawned());
    } else if (state_.status.marked) {
        const auto removal = requestAt(state_.status.endCause);
        say(Topic::State, self_ + " is marked for removal" +
                              (removal && removal->due ? ", and is destroyed in " + dueText(*removal->due) : "") + "." +
                              whyRemoved(object_));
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
    explainOtherTransitions();
}

void Explainer::explainOtherTransitions() {
    for (const Record& record : records_) {
        const auto* made = std::get_if<TransitionRecord>(&record.what);
        if (made != nullptr && record.seq < next_ && made->transition == TransitionRole::Other) {
            say(Topic::State, self_ + " was " + link(profile_.nameOf(made->transition), record.seq) + inFrame_ + "." +
                                  (made->cause == noSeq ? Words() : " " + askedInFull(made->cause) + "."));
        }
    }
}

void Explainer::explainPending() {
    const PendingRequest* spawn = queued(info_.spawnRequest);
    const std::string due = spawn != nullptr ? " in " + dueText(spawn->due) : "";
    const Status& parent = moment_.object(state_.parent).status;
    if (states(LifecycleRule::SpawnNeedsParent) && (parent.marked || parent.life >= Life::Destroyed)) {
        say(Topic::State, self_ + " is pending, but will be dropped" + due + ": its parent " + name(state_.parent) +
                              " is removed." + whyRemoved(state_.parent) + whoSpawned());
    } else {
        say(Topic::State, self_ + " is pending: it will be created" + due + "." + whoSpawned());
    }
}

void Explainer::explainDropped() {
    const LifeInterval& end = info_.lifetime.back();
    const Words when = link(frameText(end.from.frame), end.record);
    if (state_.status.endCause != noSeq) {
        say(Topic::State, self_ + " was never created: its spawn was cancelled in " + when + "." + whyRemoved(object_) +
                              whoSpawned());
        return;
    }
    Words words = self_ + " was never created: its spawn was dropped in " + when;
    if (const Status& parent = moment_.object(state_.parent).status;
        states(LifecycleRule::SpawnNeedsParent) && state_.parent != noObject) {
        words += ", since its parent " + name(state_.parent) +
                 (parent.life == Life::Dropped ? " was never created." : " had been removed.") +
                 (parent.endCause != noSeq ? whyRemoved(state_.parent) : Words());
    } else {
        words += ".";
    }
    say(Topic::State, words + whoSpawned());
}

void Explainer::explainEnabled() {
    const LifeInterval& interval = *intervalAt(moment_.position());
    const auto transition = history_.recordAs<TransitionRecord>(interval.record);
    Words words = self_ + " is enabled" + inFrame_;
    if (transition && transition->transition == TransitionRole::Enabled) {
        const auto request = requestAt(transition->cause);
        const Words what = !request          ? Words("for that")
                           : request->flag() ? "to enable " + targetOf(transition->cause)
                           : request->request == RequestRole::SetParent
                               ? "to give " + targetOf(transition->cause) + " another parent"
                               : "to remove " + targetOf(transition->cause);
        words += ". " + asked(transition->cause, what) + "; it took effect in " +
                 link(frameText(interval.from.frame), interval.record) + ".";
    } else {
        words +=
            ", and has been since " +
            (interval.from.frame == 0 ? Words("the load") : link(frameText(interval.from.frame), interval.record)) +
            ".";
    }
    say(Topic::State, words + whoSpawned());
}

void Explainer::explainComingChange() {
    if (state_.alive() && !state_.status.marked && moment_.isAboutToChange(object_)) {
        const auto phase = profile_.phases.firstWith(PhaseRole::State);
        const PendingRequest* own = queued(state_.status.request);
        const std::string when = phase            ? ", in " + dueText({moment_.frameOfNext(*phase), *phase})
                                 : own != nullptr ? ", in " + dueText(own->due)
                                                  : "";
        say(Topic::State, self_ + " is about to be " + (state_.status.combined ? "disabled" : "enabled") + when + "." +
                              whyAboutToChange());
    }
}

Serial Explainer::disabledAncestor() const {
    Serial ancestor = profile_.childrenInheritEnabled ? state_.parent : noObject;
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
    if (ancestor == noObject && profile_.childrenInheritEnabled && profile_.phases.firstWith(PhaseRole::State)) {
        return whyStillDisabled();
    }
    if (ancestor == noObject) {
        const LifeInterval& since = *intervalAt(moment_.position());
        const auto transition = history_.recordAs<TransitionRecord>(since.record);
        return "it has been so since " + link(frameText(since.from.frame), since.record) + ". " +
               askedInFull(transition ? transition->cause : noSeq) + ".";
    }
    return "its ancestor " + name(ancestor) + " is disabled." + whyFlagIsOff(ancestor) + whyReparented();
}

/// For an object that has left its disabled ancestor since the last state phase.
Words Explainer::whyStillDisabled() const {
    const auto phase = profile_.phases.firstWith(PhaseRole::State);
    const auto& spans = history_.frame(frame_ - 1).spans;
    const auto lastState =
        static_cast<std::uint32_t>(std::ranges::find(spans, phase, &PhaseSpan::phase) - spans.begin());
    const LifeInterval* interval = intervalAt(moment_.position());
    const Position settled = std::max(startOf(phase).value_or(Position{frame_ - 1, lastState, 0}),
                                      interval != nullptr ? interval->from : Position{});
    return asOf(settled,
                [](const Explainer& then) -> Words {
                    const Serial ancestor = then.disabledAncestor();
                    if (ancestor == noObject) {
                        return "it stood under a disabled object when " + then.statePhaseName() + " last ran.";
                    }
                    return "it stood under " + then.name(ancestor) + ", which was disabled, when " +
                           then.statePhaseName() + " last ran." + then.whyFlagIsOff(ancestor);
                }) +
           " Its new place counts from the next " + statePhaseName() + ".";
}

Words Explainer::whyFlagIsOff(Serial object) const {
    const Seq cause = moment_.object(object).status.flagCause;
    if (cause == noSeq) {
        const auto spawn = requestAt(history_.info(object).spawnRequest);
        if (spawn && spawn->object == object && spawn->enabled == false) {
            return " " + asked(history_.info(object).spawnRequest, "to spawn it disabled") + ".";
        }
        const bool wasEnabled = std::ranges::any_of(history_.info(object).lifetime, [&](const LifeInterval& it) {
            return it.stage == LifeStage::Enabled && it.from <= moment_.position();
        });
        return wasEnabled ? " The run does not say who asked for that."
                          : " It was disabled at spawn, and nothing has enabled it since.";
    }
    Words words = " " + asked(cause);
    if (const auto effects = history_.effectsOf(cause); !effects.empty()) {
        words += "; it took effect in " +
                 link(frameText(history_.after(effects.front()).value_or(Position{}).frame), effects.front());
    } else if (const auto request = requestAt(cause); request && request->due) {
        words += "; it took effect in " + frameText(request->due->frame);
    }
    return words + ".";
}

Words Explainer::whyRemoved(Serial object) const {
    const Seq cause = moment_.object(object).status.endCause;
    const auto request = requestAt(cause);
    const Words target = object == object_ ? targetOf(cause) : name(request ? request->object : object);
    return " " +
           asked(cause,
                 "to remove " + target + (request && request->request == RequestRole::RemoveNow ? " at once" : "")) +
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
    return moved.phrases.empty()
               ? " It has another parent now" + ruleText(": ", LifecycleRule::ChildrenOutliveParent) + "."
               : moved;
}

Words Explainer::whyReparented() const {
    std::set<Serial> line;
    for (Serial at = object_; at != noObject; at = moment_.object(at).parent) {
        line.insert(at);
    }
    const LifeInterval* interval = intervalAt(moment_.position());
    const FrameNumber since = moment_.isAboutToChange(object_) || interval == nullptr ? frame_ : interval->from.frame;
    Words words;
    visitEarlierRecords(since - 1, [&](const Record& record) {
        const auto* request = std::get_if<RequestRecord>(&record.what);
        if (request != nullptr && request->request == RequestRole::SetParent && line.contains(request->object)) {
            const Words where =
                request->parent == noObject ? Words(" at the top level") : " under " + name(request->parent);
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
        const PendingRequest* waiting = queued(status.request);
        const bool parentWillBeOn =
            state_.parent == noObject || !profile_.childrenInheritEnabled ||
            moment_.object(state_.parent).status.combined != moment_.isAboutToChange(state_.parent);
        const std::string outcome =
            status.life == Life::Pending && waiting != nullptr
                ? "That takes effect in " + dueText(waiting->due) + ", after it is created."
            : *status.requested == status.ownFlag  ? "That changes nothing: its own flag is so already."
            : *status.requested || !parentWillBeOn ? "That sets its own flag, but an ancestor keeps it disabled."
                                                   : "That keeps it disabled, where it would have come on.";
        say(Topic::Request,
            asked(status.request, (*status.requested ? "to enable " : "to disable ") + self_) + ". " + outcome);
    }
    // The other kinds show in the answers on its state, its events and its alarms.
    const auto isToldHere = [](RequestId kind) {
        return kind == RequestRole::SetParent || kind == RequestRole::Move || kind == RequestRole::RemoveComponent ||
               kind == RequestRole::Other;
    };
    for (const Record& record : records_) {
        const auto* request = std::get_if<RequestRecord>(&record.what);
        if (request != nullptr && record.seq < next_ && isToldHere(request->request) && queued(record.seq) == nullptr) {
            say(Topic::Request, askedInFull(record.seq) + (request->due ? "." : "; it took effect at once."));
        }
    }
    for (const PendingRequest& it : pending_) {
        const bool removesUnmarked = it.request.request == RequestRole::Remove && state_.alive() && !status.marked;
        if (it.request.object == object_ && (isToldHere(it.request.request) || removesUnmarked)) {
            say(Topic::Request, askedInFull(it.seq) + "; it is due in " + dueText(it.due) + ".");
        }
    }
}

/// The requests to enable or disable it that came to nothing, back to the last but one that took effect.
void Explainer::explainOverrides(Serial object) {
    const auto& lifetime = history_.info(object).lifetime;
    const auto removed = std::ranges::find_if(lifetime, [&](const LifeInterval& it) {
        return it.stage >= LifeStage::Marked && it.from <= moment_.position();
    });
    Seq winner = moment_.object(object).status.request;
    int applied = 0;
    const auto tell = [&](const note::RequestEnded& ended, bool on) {
        const Words words = asked(ended.request, (on ? "to enable " : "to disable ") + name(object));
        const auto last = requestAt(winner);
        if (!last) {
            say(Topic::Request, words + ". That came to nothing" +
                                    (removed != lifetime.end() ? ", since it was " + link("removed", removed->record) +
                                                                     " before " + statePhaseName() + " ran"
                                                               : Words()) +
                                    ".");
        } else if (last->flag() != on) {
            say(Topic::Request, words + ", but that was overridden" +
                                    ruleText(", since ", LifecycleRule::LastRequestWins) + ". " +
                                    asked(winner, on ? "to disable it" : "to enable it") + ".");
        }
    };
    const FrameNumber birth = lifetime.empty() || history_.info(object).spawnRequest == noSeq
                                  ? history_.firstFrame()
                                  : history_.after(history_.info(object).spawnRequest).value_or(history_.begin()).frame;
    for (std::optional<FrameNumber> number = frame_; number && *number >= birth;
         number = history_.frameBeyond(*number, Direction::Backward)) {
        const auto& notes = history_.frame(*number).notes;
        for (auto kept = notes.rbegin(); kept != notes.rend(); ++kept) {
            const auto* ended = std::get_if<note::RequestEnded>(&kept->what);
            const bool counts = ended != nullptr && kept->object == object && (*number < frame_ || kept->at <= now_);
            const auto request = counts ? requestAt(ended->request) : std::nullopt;
            const auto on = request ? request->flag() : std::nullopt;
            if (!on) {
                continue;
            }
            if (ended->outcome != RequestOutcome::Done) {
                tell(*ended, *on);
            } else if (++applied == 1) {
                winner = ended->request;
            } else {
                return;
            }
        }
    }
}

} // namespace fw
