#include "core/base/text.h"
#include "core/debug/history/record_text.h"
#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {
namespace {

/// The first call of each delivery: the rest go to the object's other components.
std::vector<const Record*> deliveriesAmong(std::vector<const Record*> calls) {
    int lastComponent = std::numeric_limits<int>::max();
    const CallRecord* last = nullptr;
    std::erase_if(calls, [&](const Record* record) {
        const auto& call = std::get<CallRecord>(record->what);
        const bool same = std::exchange(lastComponent, call.site.component) < call.site.component &&
                          last->event == call.event && last->slot == call.slot && last->other == call.other;
        last = &call;
        return same;
    });
    return calls;
}

std::string_view whyOwnEvent(std::string_view event) {
    return event == "ready"     ? ", as every new object does"
           : event == "enable"  ? ", since its combined state went on"
           : event == "disable" ? ", since its combined state went off"
                                : "";
}

} // namespace

void Explainer::explainEvents() {
    std::set<Seq> received;
    for (const Record* record : deliveriesAmong(callsOf(Callback::OnEvent))) {
        const auto& call = std::get<CallRecord>(record->what);
        const std::string_view own = whyOwnEvent(call.event);
        const std::string value = call.value.empty() ? "" : " with " + valueText(call.value);
        received.insert(call.cause);
        say(Topic::Event, self_ + " got the event " + link(inQuotes(call.event), record->seq) + value + inFrame_ + own +
                              "." + (own.empty() ? " " + asked(call.cause, "to send it") + "." : Words()));
    }
    for (const Record* record : callsOf(Callback::OnEvent, false)) {
        received.insert(std::get<CallRecord>(record->what).cause);
    }
    for (const Remark& remark : log_.remarks) {
        const auto* ended = std::get_if<note::EventEnded>(&remark.what);
        if (ended == nullptr || remark.at > now_ || (remark.object != object_ && remark.object != noObject) ||
            received.contains(ended->request)) {
            continue;
        }
        if (const auto send = requestAt(ended->request); send && send->object == object_) {
            const Words reason = ended->delivered ? whyNoComponent(Callback::OnEvent)
                                 : state_.status.life == Life::Dropped
                                     ? Words("it was never created, so the event was dropped.")
                                     : Words("it was gone by then, so the event was dropped.");
            say(Topic::Event, self_ + " did not get the event " + inQuotes(send->event) + inFrame_ + ": " + reason +
                                  " " + asked(ended->request, "to send it") + ".");
        }
    }
    for (const PendingRequest& send : pending_) {
        if (send.request.request != ActionKind::Send || send.request.object != object_) {
            continue;
        }
        const std::string due = "events of " + frameText(send.dueFrame);
        const bool doomed =
            state_.status.life >= Life::Destroyed ||
            (state_.status.marked && send.dueFrame > frame_ && frame_ > 0 && moment_.span().phase < Phase::Delete);
        say(Topic::Event, self_ + " has not got the event " + inQuotes(send.request.event) + ": " +
                              (doomed ? "it is gone before " + due + ", so the event will be dropped. "
                                      : "it waits for " + due + ". ") +
                              asked(send.seq, "to send it") + ".");
    }
    if (!counts_.contains(Topic::Event) && received.empty() && has(Callback::OnEvent) && state_.alive() &&
        startOf(Phase::BeginStep)) {
        say(Topic::Event, self_ + " got no event" + inFrame_ + ": none was due.");
    }
}

void Explainer::explainAlarms() {
    std::set<int> called;
    for (const Record* record : deliveriesAmong(callsOf(Callback::OnAlarm))) {
        const auto& call = std::get<CallRecord>(record->what);
        called.insert(call.slot);
        say(Topic::Alarm, self_ + " got " + link("onAlarm", record->seq) + " for alarm " + std::to_string(call.slot) +
                              inFrame_ + ". " + asked(call.cause, "to set it") + ".");
    }
    for (const Record* record : callsOf(Callback::OnAlarm, false)) {
        called.insert(std::get<CallRecord>(record->what).slot);
    }
    for (const Change& change : log_.changes) {
        const auto* alarm = std::get_if<change::Of<Alarm>>(&change.what);
        if (alarm == nullptr || change.object != object_ || change.at > now_ || alarm->from.framesLeft <= 0) {
            continue;
        }
        const Words which = "Alarm " + std::to_string(alarm->from.slot) + " of " + self_;
        if (alarm->to.request == noSeq) {
            say(Topic::Alarm, which + " never fires: the object was destroyed first.");
        } else if (alarm->to.request != alarm->from.request) {
            say(Topic::Alarm, which + (alarm->to.framesLeft > 0 ? " was set anew" : " was stopped") +
                                  " before it fired. " + asked(alarm->to.request) + ".");
        } else if (alarm->to.framesLeft == 0 && !called.contains(alarm->to.slot)) {
            say(Topic::Alarm, which + " ran out" + inFrame_ + " without a call: " + whyNoComponent(Callback::OnAlarm));
        }
    }
    for (const Alarm& alarm : state_.alarms) {
        const PendingRequest* set = queued(alarm.request);
        const Words left = "Alarm " + std::to_string(alarm.slot) + " of " + self_ + " has " +
                           std::to_string(alarm.framesLeft) + (alarm.framesLeft == 1 ? " frame" : " frames") + " to go";
        const Words outlook = !state_.status.combined ? ", but stands still: " + whyDisabled()
                              : state_.status.marked  ? Words(", but the object is marked for removal.")
                              : moment_.isAboutToChange(object_)
                                  ? Words(", but will stand still once the object is disabled.")
                              : set != nullptr ? Words(", and fires in " + frameText(set->dueFrame) + ".")
                                               : Words(".");
        say(Topic::Alarm, left + outlook + " " + asked(alarm.request, "to set it") + ".");
    }
    if (!counts_.contains(Topic::Alarm) && called.empty() && has(Callback::OnAlarm) && state_.alive() &&
        startOf(Phase::Alarm)) {
        say(Topic::Alarm, self_ + " got no onAlarm" + inFrame_ + ": none of its alarms is running.");
    }
}

void Explainer::explainCollisions() {
    std::set<Serial> told;
    for (const Record* record : deliveriesAmong(callsOf(Callback::OnCollision))) {
        const Serial other = std::get<CallRecord>(record->what).other;
        told.insert(other);
        say(Topic::Collision, self_ + " got " + link("onCollision", record->seq) +
                                  (other == noObject ? Words() : " with " + name(other)) + inFrame_ +
                                  (record->phase == Phase::Physics ? ": their colliders touched after a fixed step."
                                                                   : ": their hitboxes overlapped."));
    }
    const bool more = !callsOf(Callback::OnCollision, false).empty();
    for (const LogEntry& entry : log_.entriesIn(log_.first, more ? log_.first : next_)) {
        const auto* record = std::get_if<std::shared_ptr<const Record>>(&entry.what);
        const auto* call = record != nullptr ? std::get_if<CallRecord>(&(*record)->what) : nullptr;
        if (call != nullptr && call->other == object_ && told.insert(call->site.object).second) {
            say(Topic::Collision, self_ + " collided with " + name(call->site.object) + inFrame_ + ", but " +
                                      link("only that got onCollision", entry.seq) + ": " +
                                      whyNoComponent(Callback::OnCollision));
        }
    }
    for (const Remark& remark : log_.remarks) {
        const auto* skipped = std::get_if<note::CollisionSkipped>(&remark.what);
        const auto* putBack = std::get_if<note::PutBack>(&remark.what);
        if (remark.at > now_) {
            break;
        }
        if (putBack != nullptr && remark.object == object_) {
            say(Topic::Collision, self_ + " was " + link("put back", log_.first + remark.at.records) + " from " +
                                      valueText(widen(putBack->from)) + " to " + valueText(widen(putBack->to)) +
                                      ": it overlapped " + name(putBack->other) + ", and one of them is solid.");
        } else if (skipped != nullptr && (remark.object == object_ || skipped->other == object_)) {
            const Serial other = remark.object == object_ ? skipped->other : remark.object;
            if (told.insert(other).second) {
                say(Topic::Collision, self_ + " overlapped " + name(other) + inFrame_ +
                                          ", but the collision was ignored: " +
                                          (skipped->reason == note::CollisionSkipped::Reason::NoHandler
                                               ? "neither has an onCollision handler, so neither is put back or called."
                                               : "at their turn they overlapped no longer."));
            }
        }
    }
    if (told.empty() && !more && !isTraceOnly() && startOf(Phase::EndStep)) {
        explainNoCollision();
    }
}

} // namespace fw
