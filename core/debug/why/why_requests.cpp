#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {

void Explainer::explainRequests() {
    for (const Record& record : records_) {
        if (const auto* request = std::get_if<RequestRecord>(&record.what); request != nullptr && record.seq < next_) {
            const bool writes = request->request == RequestRole::Move || request->request == RequestRole::Set;
            say(writes                                  ? Topic::Change
                : request->request == RequestRole::Wait ? Topic::Task
                                                        : Topic::Request,
                at(record.seq), askedInFull(record.seq) + outcomeOf(record));
        }
    }
    explainOverrides(object_);
    if (const Serial ancestor = state_.alive() ? disabledAncestor() : noObject; ancestor != noObject) {
        explainOverrides(ancestor);
    }
    explainWaitingRequests();
    explainDroppedRequests();
}

void Explainer::explainRequestsToOthers() {
    for (const Record& record : history_.recordsButCalls(frame_)) {
        const auto* request = std::get_if<RequestRecord>(&record.what);
        if (request != nullptr && record.seq < next_ && request->caller == object_ && request->object != object_) {
            say(Topic::Effect, at(record.seq), askedInFull(record.seq) + (profile_.complete ? outcomeOf(record) : "."));
        }
    }
}

Words Explainer::outcomeOf(const Record& record) const {
    const auto& request = std::get<RequestRecord>(record.what);
    const bool marked = markBefore(request.object, record.seq) != noSeq;
    if (request.request == RequestRole::Wait) {
        return "."; // What comes of it has an answer of its own.
    }
    if (const auto overridden = request.request == RequestRole::LoadScene ? whyOtherScene(record.seq) : std::nullopt) {
        return *overridden;
    }
    if (const PendingRequest* waiting = queued(record.seq); waiting != nullptr && waiting->paused) {
        return ", but it stands still while " + name(request.object) + " is disabled.";
    }
    if (request.due) {
        const Serial needed = request.request == RequestRole::Spawn ? request.parent : request.object;
        const Seq mark = markBefore(needed, record.seq);
        return (queued(record.seq) != nullptr ? "; it is due " : "; it was due ") + whenDue(request, *request.due) +
               "." +
               (mark == noSeq ? Words()
                              : " " + name(needed) + " was " + link("marked", mark) + " for removal already.");
    }
    if (const auto& lifetime = history_.info(request.object).lifetime;
        request.request != RequestRole::Other && moment_.object(request.object).status.life == Life::Destroyed &&
        lifetime.back().record < record.seq) {
        return ". That changed nothing: " + name(request.object) + " was " + link("gone", lifetime.back().record) +
               " already.";
    }
    if (std::ranges::any_of(log_.notes, [&](const KeptNote& kept) {
            const auto* ended = std::get_if<note::RequestEnded>(&kept.what);
            return ended != nullptr && ended->request == record.seq && ended->outcome != RequestOutcome::Done;
        })) {
        return ". That came to nothing.";
    }
    const bool changesState = request.flag() || request.request == RequestRole::Remove;
    if (marked && changesState && history_.effectsOf(record.seq).empty()) {
        return ". That changed nothing: " + name(request.object) + " was marked for removal already.";
    }
    if (request.request == RequestRole::SetParent) {
        const auto placed = std::ranges::find_if(log_.changes, [&](const Change& it) {
            return it.object == request.object && log_.first + it.at.records > record.seq &&
                   std::holds_alternative<change::Of<change::Place>>(it.what);
        });
        if (placed != log_.changes.end() &&
            std::get<change::Of<change::Place>>(placed->what).from.parent == request.parent) {
            return ". It had that parent already.";
        }
        if (marked && states(LifecycleRule::MarkOutlastsReparenting)) {
            return ". That took effect at once, but " + name(request.object) + " stays marked for removal" +
                   ruleText(": ", LifecycleRule::MarkOutlastsReparenting, ".");
        }
    }
    return "; it took effect at once.";
}

void Explainer::explainWaitingRequests() {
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
        say(Topic::Request, waiting != nullptr ? When::ofDue(waiting->due) : at(now_),
            asked(status.request, (*status.requested ? "to enable " : "to disable ") + self_) + ". " + outcome);
    }
    // The other kinds show in the answers on its state, its events and its alarms.
    const auto isToldHere = [&](RequestId kind) {
        return kind == RequestRole::SetParent || kind == RequestRole::Move || kind == RequestRole::RemoveComponent ||
               kind == RequestRole::Other || (kind == RequestRole::Remove && state_.alive() && !status.marked);
    };
    for (const PendingRequest& it : pending_) {
        if (it.request.object == object_ && it.frame < frame_ && isToldHere(it.request.request)) {
            say(Topic::Request, When::ofDue(it.due),
                askedInFull(it.seq) + "; it is due " + whenDue(it.request, it.due) + ".");
        }
    }
}

/// Those with a role have answers of their own.
void Explainer::explainDroppedRequests() {
    for (const KeptNote& kept : log_.notes) {
        const auto* ended = std::get_if<note::RequestEnded>(&kept.what);
        const bool counts =
            ended != nullptr && ended->outcome != RequestOutcome::Done && kept.object == object_ && kept.at <= now_;
        if (const auto request = counts ? requestAt(ended->request) : std::nullopt;
            request && request->due && request->request == RequestRole::Other) {
            say(Topic::Request, at(kept.at),
                askedInFull(ended->request) + ". That came to nothing" +
                    (state_.alive() ? "." : ", since " + self_ + " was gone by then.") +
                    (ended->by == noSeq ? Words() : " " + askedInFull(ended->by) + "."));
        }
    }
}

Words Explainer::whatItBecame(const Record& record) const {
    const auto& made = std::get<TransitionRecord>(record.what);
    const Words under = made.parent == noObject ? Words() : " under " + name(made.parent);
    switch (made.transition.role) {
    case TransitionRole::Created:
        return link("created", record.seq) + under +
               (info_.firstTransform ? " at " + valueText(widen(info_.firstTransform->position)) : "");
    case TransitionRole::Marked:
        return link("marked for removal", record.seq);
    case TransitionRole::Reparented:
        return link("put", record.seq) + (made.parent == noObject ? " at the top level" : under);
    case TransitionRole::PutBack:
        return link("put back", record.seq);
    default:
        return link(profile_.nameOf(made.transition), record.seq) + under;
    }
}

void Explainer::explainTransitions() {
    const bool putBackIsTold = profile_.complete && std::ranges::any_of(log_.notes, [this](const KeptNote& it) {
                                   return it.object == object_ && std::holds_alternative<note::PutBack>(it.what);
                               });
    std::set<Seq> toldCauses{noSeq};
    for (const Record& record : records_) {
        if (std::holds_alternative<RequestRecord>(record.what)) {
            toldCauses.insert(record.seq);
        }
        const auto* made = std::get_if<TransitionRecord>(&record.what);
        if (made == nullptr || record.seq >= next_ || isRestated(record.seq) ||
            (made->transition == TransitionRole::PutBack && putBackIsTold)) {
            continue;
        }
        const auto cause = requestAt(made->cause);
        const bool isReparenting = made->transition == TransitionRole::Reparented;
        const bool causeIsTold = !toldCauses.insert(made->cause).second;
        if (profile_.complete && isReparenting && cause && causeIsTold && !cause->due &&
            cause->request == RequestRole::SetParent) {
            continue; // The request's answer says that it took effect.
        }
        const bool wasKept = isReparenting && cause && cause->request == RequestRole::Remove;
        say(Topic::Transition, at(record.seq),
            self_ + " was " + whatItBecame(record) + inFrame_ +
                (wasKept ? ruleText(": ", LifecycleRule::ChildrenOutliveParent) : "") + "." +
                (causeIsTold ? Words() : " " + askedInFull(made->cause) + "."));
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
    const auto tell = [&](const note::RequestEnded& ended, bool on, const When& when) {
        const Words words = asked(ended.request, (on ? "to enable " : "to disable ") + name(object));
        const auto last = requestAt(winner);
        if (!last) {
            say(Topic::Request, when,
                words + ". That came to nothing" +
                    (removed != lifetime.end()
                         ? ", since it was " + link("removed", removed->record) + " before " + statePhaseName() + " ran"
                         : Words()) +
                    ".");
        } else if (last->flag() != on) {
            say(Topic::Request, when,
                words + ", but that was overridden" + ruleText(", since ", LifecycleRule::LastRequestWins) + ". " +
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
                tell(*ended, *on, *number == frame_ ? at(kept->at) : at(ended->request));
            } else if (++applied == 1) {
                winner = ended->request;
            } else {
                return;
            }
        }
    }
}

} // namespace fw
