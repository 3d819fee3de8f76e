#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {

void Explainer::explainState() {
    const LifeInterval* interval = intervalAt(moment_.position());
    if (interval == nullptr) {
        if (info_.lifetime.empty()) {
            summarize("That object does not exist" + inFrame_ + ".");
            return;
        }
        const LifeInterval& first = info_.lifetime.front();
        const Words when = link(frameText(first.from.frame), first.record);
        summarize(info_.appeared
                      ? "The trace first mentions " + self_ + " in " + when + "."
                      : self_ + " does not exist yet" + inFrame_ + ". It is " +
                            (first.stage == LifeStage::Pending ? "asked for in " : "created in ") + when + ".");
        return;
    }
    const Words since = frameLink(interval->from.frame, interval->record);
    if (state_.status.life == Life::Pending) {
        explainPending();
    } else if (state_.status.life == Life::Dropped) {
        explainDropped();
    } else if (state_.status.life == Life::Destroyed) {
        // How its scene came to be loaded says little about its end, so that comes last.
        const Words end = whyRemoved(object_) + whyNotRescued();
        summarize(self_ + " was destroyed in " + since + "." +
                  (info_.spawnRequest != noSeq ? whoSpawned() + end : end + whoLoaded()));
    } else if (state_.status.marked) {
        const auto removal = requestAt(state_.status.endCause);
        summarize(self_ + " is marked for removal" +
                  (removal && removal->due ? ", and is destroyed " + whenDue(*removal, *removal->due) : "") + "." +
                  whyRemoved(object_) + whyNotRescued());
    } else if (state_.status.combined) {
        explainEnabled();
    } else {
        const auto spawn = requestAt(info_.spawnRequest);
        const bool spawnedSo =
            spawn && spawn->enabled == false && moment_.object(spawn->object).status.flagCause == noSeq;
        const Words spawned = spawnedSo ? Words() : whoSpawned();
        summarize(self_ + " is " + stateName(false) + inFrame_ +
                  (state_.status.ownFlag     ? ": " + whyDisabled() + spawned
                   : spawned.phrases.empty() ? "." + whyFlagIsOff(object_)
                                             : "." + spawned + whyFlagIsOff(object_, "to disable it")));
    }
    explainComingChange();
}

void Explainer::explainPending() {
    const PendingRequest* spawn = queued(info_.spawnRequest);
    const std::string due = spawn != nullptr ? " " + whenDue(spawn->request, spawn->due) : "";
    const Status& parent = moment_.object(state_.parent).status;
    if (states(LifecycleRule::SpawnNeedsParent) && (parent.marked || parent.life >= Life::Destroyed)) {
        summarize(self_ + " is pending, but will be dropped" + due + ": its parent " + name(state_.parent) +
                  " is removed." + spawnAndRemovalOf(state_.parent));
    } else if (const PendingRequest* change = comingSceneChange(); change != nullptr && persistentRoot() == noObject) {
        summarize(self_ + " is pending, but will be dropped as the scene changes" + due + "." + whoSpawned() + " " +
                  askedInFull(change->seq) + ".");
    } else {
        summarize(self_ + " is pending: it will be created" + due + "." + whoSpawned());
    }
}

void Explainer::explainDropped() {
    const LifeInterval& end = info_.lifetime.back();
    const Words when = link(frameText(end.from.frame), end.record);
    if (state_.status.endCause != noSeq) {
        summarize(self_ + " was never created: its spawn was cancelled in " + when + "." + spawnAndRemovalOf(object_));
        return;
    }
    Words words = self_ + " was never created: its spawn was dropped in " + when;
    if (const Status& parent = moment_.object(state_.parent).status;
        states(LifecycleRule::SpawnNeedsParent) && state_.parent != noObject) {
        words += ", since its parent " + name(state_.parent) +
                 (parent.life == Life::Dropped ? " was never created." : " had been removed.") +
                 (parent.endCause != noSeq ? spawnAndRemovalOf(state_.parent) : whoSpawned());
    } else {
        words += "." + whoSpawned();
    }
    summarize(words);
}

void Explainer::explainEnabled() {
    const LifeInterval& interval = *intervalAt(moment_.position());
    const auto transition = history_.recordAs<TransitionRecord>(interval.record);
    Words words = self_ + " is " + stateName(true) + inFrame_;
    if (transition && transition->transition == TransitionRole::Enabled &&
        (transition->cause != noSeq || interval.from.frame > 0)) {
        const auto request = requestAt(transition->cause);
        const Words what =
            !request                                     ? Words("for that")
            : request->flag()                            ? "to enable " + targetOf(transition->cause)
            : request->request == RequestRole::SetParent ? "to give " + targetOf(transition->cause) + " another parent"
            : request->request == RequestRole::Remove    ? "to remove " + targetOf(transition->cause)
                                                      : Words("to " + requestText(profile_, *request, nameOfObject_));
        words += "." + whoSpawned() + " " + askedInOwnWords(transition->cause, what) + "; it took effect in " +
                 link(frameText(interval.from.frame), interval.record) + ".";
    } else {
        words += ", and has been since " +
                 (interval.from.frame == 0 ? Words("the load") : frameLink(interval.from.frame, interval.record)) +
                 "." + whoSpawned();
    }
    summarize(words);
}

void Explainer::explainComingChange() {
    if (state_.alive() && !state_.status.marked && moment_.isAboutToChange(object_)) {
        const auto phase = profile_.phases.firstWith(PhaseRole::State);
        const PendingRequest* own = queued(state_.status.request);
        const std::string when = phase            ? ", in " + dueText({moment_.frameOfNext(*phase), *phase})
                                 : own != nullptr ? ", " + whenDue(own->request, own->due)
                                                  : "";
        summarize(self_ + " is about to be " + (state_.status.combined ? "disabled" : "enabled") + when + "." +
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
        return "it is " + stateName(false) + "." + whyFlagIsOff(object_) +
               (ancestor == noObject ? Words()
                                     : " Its ancestor " + name(ancestor) + " is " + stateName(false) + " too.");
    }
    if (ancestor == noObject && profile_.childrenInheritEnabled && profile_.phases.firstWith(PhaseRole::State)) {
        return whyStillDisabled();
    }
    if (ancestor == noObject) {
        const LifeInterval& since = *intervalAt(moment_.position());
        const auto transition = history_.recordAs<TransitionRecord>(since.record);
        return "it has been so since " + frameLink(since.from.frame, since.record) + ". " +
               askedInFull(transition ? transition->cause : noSeq) + ".";
    }
    return "its ancestor " + name(ancestor) + " is " + stateName(false) + "." + whyFlagIsOff(ancestor) +
           whyReparented();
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

Words Explainer::whyFlagIsOff(Serial object, const Words& what) const {
    const Seq cause = moment_.object(object).status.flagCause;
    if (cause == noSeq) {
        const auto spawn = requestAt(history_.info(object).spawnRequest);
        if (spawn && spawn->object == object && spawn->enabled == false) {
            return " " + asked(history_.info(object).spawnRequest, "to spawn it disabled") + ".";
        }
        const bool wasEnabled = std::ranges::any_of(history_.info(object).lifetime, [&](const LifeInterval& it) {
            return it.stage == LifeStage::Enabled && it.from <= moment_.position();
        });
        const auto& lifetime = history_.info(object).lifetime;
        return wasEnabled || (!lifetime.empty() && isRestated(lifetime.front().record))
                   ? " The run does not say who asked for that."
                   : " It was " + stateName(false) + " at spawn, and nothing has " + stateName(true) + " it since.";
    }
    Words words = " " + askedInOwnWords(cause, what);
    if (const auto effects = history_.effectsOf(cause); !effects.empty()) {
        words += "; it took effect in " +
                 link(frameText(history_.after(effects.front()).value_or(Position{}).frame), effects.front());
    } else if (const auto request = requestAt(cause); request && request->due && request->until.empty()) {
        words += "; it took effect in " + frameText(request->due->frame);
    }
    return words + ".";
}

Words Explainer::whyRemoved(Serial object) const {
    const Seq cause = moment_.object(object).status.endCause;
    const auto request = requestAt(cause);
    if (request && request->request == RequestRole::LoadScene) {
        return whyLeftBehind(object, cause);
    }
    const Words target = object == object_ ? targetOf(cause) : name(request ? request->object : object);
    return " " +
           askedInOwnWords(cause, "to remove " + target +
                                      (request && request->request == RequestRole::RemoveNow ? " at once" : "")) +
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

std::optional<Record> Explainer::lastReparenting(FrameNumber oldest, FrameNumber newest) const {
    std::vector<Serial> line;
    for (Serial at = object_; at != noObject; at = moment_.object(at).parent) {
        line.push_back(at);
    }
    std::ranges::sort(line);
    const auto placesAny = [&](const Change& it) {
        return std::holds_alternative<change::Of<change::Place>>(it.what) &&
               std::ranges::binary_search(line, it.object);
    };
    for (std::optional<FrameNumber> number = newest; number && *number >= oldest;
         number = history_.frameBeyond(*number, Direction::Backward)) {
        if (std::ranges::none_of(history_.frame(*number).changes, placesAny)) {
            continue; // Far cheaper than reading its records.
        }
        const auto records = requestsAndTransitions(*number, line);
        for (auto record = records.rbegin(); record != records.rend(); ++record) {
            if (const auto* request = std::get_if<RequestRecord>(&record->what);
                request != nullptr && request->request == RequestRole::SetParent) {
                return *record;
            }
        }
    }
    return std::nullopt;
}

Words Explainer::askedToReparent(const Record& request) const {
    const Serial parent = std::get<RequestRecord>(request.what).parent;
    const Words where = parent == noObject ? Words(" at the top level") : " under " + name(parent);
    return asked(request.seq, "to put " + targetOf(request.seq) + where);
}

Words Explainer::whyReparented() const {
    const LifeInterval* interval = intervalAt(moment_.position());
    const FrameNumber since = moment_.isAboutToChange(object_) || interval == nullptr ? frame_ : interval->from.frame;
    const auto request = lastReparenting(since - 1, frame_);
    return request ? " " + askedToReparent(*request) + "." : Words();
}

Words Explainer::whyNotRescued() const {
    const auto mark = history_.record(markBefore(object_, next_));
    const LifeInterval& latest = *intervalAt(moment_.position());
    if (!mark || !states(LifecycleRule::MarkOutlastsReparenting)) {
        return {};
    }
    const auto request = lastReparenting(mark->frame, state_.alive() ? frame_ : latest.from.frame);
    if (!request || request->seq < mark->seq || (!state_.alive() && request->seq > latest.record)) {
        return {};
    }
    return " Then " + askedToReparent(*request) + ruleText(", but ", LifecycleRule::MarkOutlastsReparenting, ".");
}

Words Explainer::spawnAndRemovalOf(Serial removed) const {
    if (moment_.object(removed).status.endCause < info_.spawnRequest) {
        return whyRemoved(removed) + " " + askedInFull(info_.spawnRequest) + ".";
    }
    return whoSpawned() + whyRemoved(removed);
}

Words Explainer::whoSpawned() const {
    return info_.spawnRequest == noSeq
               ? whoLoaded()
               : " " + askedInOwnWords(info_.spawnRequest, "to spawn " + targetOf(info_.spawnRequest)) + ".";
}

} // namespace fw
