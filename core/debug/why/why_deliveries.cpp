#include "core/base/text.h"
#include "core/base/value_text.h"
#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {

void Explainer::explainEvents() {
    std::set<Seq> received;
    for (const Record& record : records_) {
        if (const auto* call = std::get_if<CallRecord>(&record.what);
            call != nullptr && call->callback == CallbackRole::Event) {
            received.insert(call->cause);
        }
    }
    for (const KeptNote& kept : log_.notes) {
        const auto* ended = std::get_if<note::RequestEnded>(&kept.what);
        if (ended == nullptr || kept.at > now_ || kept.object != object_ || received.contains(ended->request)) {
            continue;
        }
        if (const auto send = requestAt(ended->request); send && send->request == RequestRole::Send) {
            const Words reason = ended->outcome == RequestOutcome::Done ? whyNotCalled(CallbackRole::Event)
                                 : state_.alive()                       ? Words("the event was dropped.")
                                 : state_.status.life == Life::Dropped
                                     ? Words("it was never created, so the event was dropped.")
                                     : Words("it was gone by then, so the event was dropped.");
            say(Topic::Event, at(kept.at),
                self_ + " did not get the event " + inQuotes(send->event) + inFrame_ + ": " + reason + " " +
                    asked(ended->request, "to send it") + ".");
        }
    }
    for (const PendingRequest& send : pending_) {
        if (send.request.request != RequestRole::Send || send.request.object != object_) {
            continue;
        }
        const std::string due = dueText(send.due);
        const auto removal = state_.status.marked ? requestAt(state_.status.endCause) : std::nullopt;
        const bool doomed =
            states(LifecycleRule::EventNeedsTarget) &&
            (state_.status.life >= Life::Destroyed || (removal && removal->due && *removal->due < send.due));
        say(Topic::Event, When::ofDue(send.due),
            self_ + " has not got the event " + inQuotes(send.request.event) + ": " +
                (!send.request.until.empty() ? "it waits until " + send.request.until + ". "
                 : doomed                    ? "it is gone before " + due + ", so the event will be dropped. "
                                             : "it waits for " + due + ". ") +
                asked(send.seq, "to send it") + ".");
    }
    if (!answers_.has(Topic::Event) && received.empty() && has(CallbackRole::Event) && state_.alive() &&
        isOver(phaseOf(CallbackRole::Event))) {
        say(Topic::Event, atStartOf(phaseOf(CallbackRole::Event)),
            self_ + " got no event" + inFrame_ + ": none was due.");
    }
}

void Explainer::explainAlarms() {
    std::set<int> called;
    for (const Record& record : records_) {
        if (const auto* call = std::get_if<CallRecord>(&record.what);
            call != nullptr && call->callback == CallbackRole::Alarm) {
            called.insert(call->slot);
        }
    }
    for (const Change& change : log_.changes) {
        const auto* alarm = std::get_if<change::Of<Alarm>>(&change.what);
        if (alarm == nullptr || change.object != object_ || change.at > now_ || alarm->from.framesLeft <= 0) {
            continue;
        }
        const Words which = "Alarm " + std::to_string(alarm->from.slot) + " of " + self_;
        if (alarm->to.request == noSeq && alarm->to.framesLeft == 0 && (state_.status.marked || !state_.alive())) {
            say(Topic::Alarm, at(change.at), which + " never fires: the object was destroyed first.");
        } else if (alarm->to.request != alarm->from.request) {
            say(Topic::Alarm, at(change.at),
                which + (alarm->to.framesLeft > 0 ? " was set anew" : " was stopped") + " before it fired. " +
                    asked(alarm->to.request) + ".");
        } else if (alarm->to.framesLeft == 0 && !called.contains(alarm->to.slot)) {
            say(Topic::Alarm, at(change.at),
                which + " ran out" + inFrame_ + " without a call: " + whyNoComponent(CallbackRole::Alarm));
        }
    }
    for (const Alarm& alarm : state_.alarms) {
        const PendingRequest* set = queued(alarm.request);
        const Words left = "Alarm " + std::to_string(alarm.slot) + " of " + self_ + " has " +
                           std::to_string(alarm.framesLeft) + (alarm.framesLeft == 1 ? " frame" : " frames") + " to go";
        const Words outlook = set != nullptr && set->paused ? ", but stands still: " + whyDisabled()
                              : state_.status.marked        ? Words(", but the object is marked for removal.")
                              : states(LifecycleRule::AlarmsStandStill) && moment_.isAboutToChange(object_)
                                  ? Words(", but will stand still once the object is disabled.")
                              : set != nullptr ? Words(", and fires in " + frameText(set->due.frame) + ".")
                                               : Words(".");
        const Due due = set != nullptr ? set->due : Due{frame_ + alarm.framesLeft, {}};
        say(Topic::Alarm, When::ofDue(due), left + outlook + " " + asked(alarm.request, "to set it") + ".");
    }
    if (!answers_.has(Topic::Alarm) && called.empty() && has(CallbackRole::Alarm) && state_.alive() &&
        startOf(phaseOf(CallbackRole::Alarm))) {
        say(Topic::Alarm, atStartOf(phaseOf(CallbackRole::Alarm)),
            self_ + " got no " + callbackName(CallbackRole::Alarm) + inFrame_ + ": none of its alarms is running.");
    }
}

void Explainer::explainCollisions() {
    std::set<Serial> told;
    for (const Record* record : callsOf(CallbackRole::Collision)) {
        told.insert(std::get<CallRecord>(record->what).other);
    }
    const bool more = !callsOf(CallbackRole::Collision, false).empty();
    for (const Marker& marker : log_.markers) {
        const bool counts = !more && marker.kind == Marker::Kind::Collision && marker.record < next_;
        const auto call = counts ? history_.recordAs<CallRecord>(marker.record) : std::nullopt;
        if (call && call->other == object_ && told.insert(call->site.object).second) {
            say(Topic::Collision, at(marker.record),
                self_ + " collided with " + name(call->site.object) + inFrame_ + ", but " +
                    link("only that got " + profile_.nameOf(call->callback), marker.record) + ": " +
                    whyNoComponent(CallbackRole::Collision));
        }
    }
    for (const KeptNote& kept : log_.notes) {
        const auto* skipped = std::get_if<note::CallSkipped>(&kept.what);
        const auto* putBack = std::get_if<note::PutBack>(&kept.what);
        if (kept.at > now_) {
            break;
        }
        if (putBack != nullptr && kept.object == object_) {
            say(Topic::Collision, at(kept.at),
                self_ + " was " + link("put back", log_.first + kept.at.records) + " from " +
                    valueText(widen(putBack->from)) + " to " + valueText(widen(putBack->to)) + ": it overlapped " +
                    name(putBack->other) + ", and one of them is solid.");
        } else if (skipped != nullptr && skipped->callback == CallbackRole::Collision &&
                   (kept.object == object_ || skipped->other == object_)) {
            const Serial other = kept.object == object_ ? skipped->other : kept.object;
            if (told.insert(other).second) {
                say(Topic::Collision, at(kept.at),
                    self_ + " overlapped " + name(other) + inFrame_ +
                        ", but the collision was ignored: " + profile_.reasons[skipped->reason].text + ".");
            }
        }
    }
    if (!explainUnhandledOverlaps(told) && told.empty() && !more && isOver(phaseOf(CallbackRole::Collision))) {
        explainNoCollision();
    }
}

} // namespace fw
