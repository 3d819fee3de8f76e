#include "core/debug/history/trace_replayer.h"

#include <algorithm>

namespace fw {

Serial TraceReplayer::serialOf(std::string_view id, bool anew) {
    Serial serial = history_.find(id);
    if (!id.empty() && (serial == noObject || (anew && state(serial).status.life >= Life::Destroyed))) {
        serial = history_.lastSerial() + 1;
        recorder_.introduce({serial, ObjectId(id), nullptr, {}, 0});
    }
    return serial;
}

void TraceReplayer::enter(Place place, const CallRecord* call) {
    if (frame_ != place.frame) {
        endFrame();
        frame_ = place.frame;
        phaseName_.clear();
        rounds_ = {};
    }
    // The records of two fixed steps, or of two draw passes, follow each other without a break.
    const bool outermost = call != nullptr && call->inside == noSeq;
    const bool again =
        outermost && firstCall_ &&
        (phase_ == Phase::Draw ? call->camera != camera_ : phase_ == Phase::FixedUpdate && call->site == firstCall_);
    if (again || place.phase != phaseName_) {
        adoptOrphans();
        const auto known = fromName<Phase>(place.phase);
        if (known > Phase::State && rounds_[static_cast<std::size_t>(Phase::State)] == 0 &&
            !history_.present().unsettled().empty()) {
            beginSpan(Phase::State, noObject);
            applyFlagRequests();
        }
        phaseName_ = place.phase;
        beginSpan(known.value_or(Phase::Update), call != nullptr ? call->camera : noObject);
        if (!known) {
            recorder_.nameForeignPhase(phaseName_);
        } else if (phase_ == Phase::State) {
            applyFlagRequests();
        }
        tickAlarms(place.frame - (phase_ < Phase::Alarm ? 1 : 0));
    }
    if (outermost && !firstCall_) {
        firstCall_ = call->site;
    }
}

void TraceReplayer::beginSpan(Phase phase, Serial camera) {
    phase_ = phase;
    camera_ = camera;
    spanStart_ = next_;
    firstCall_.reset();
    recorder_.phaseBegan({frame_.value_or(0), phase, rounds_[static_cast<std::size_t>(phase)]++, camera, next_});
}

void TraceReplayer::endFrame() {
    if (!frame_) {
        return;
    }
    adoptOrphans();
    applyFlagRequests();
    tickAlarms(*frame_);
    // An event that nobody handles leaves no record when its time comes.
    std::vector<std::pair<Seq, Serial>> expired;
    for (const auto& [seq, queued] : history_.present().queue()) {
        if (queued->request.request == ActionKind::Send && queued->dueFrame <= *frame_) {
            expired.emplace_back(seq, queued->request.object);
        }
    }
    for (const auto& [seq, target] : expired) {
        tell(target, note::EventEnded{seq, state(target).alive()});
    }
    recorder_.frameEnded({*frame_, 0, rounds_[static_cast<std::size_t>(Phase::FixedUpdate)], 0, next_});
}

void TraceReplayer::put(decltype(Record::what) what) {
    const Seq seq = next_++;
    recorder_.record({seq, frame_.value_or(0), phase_, std::move(what)});
}

void TraceReplayer::add(Place place, CallRecord call) {
    enter(place, &call);
    call.inside = call.inside < spanStart_ ? noSeq : call.inside;
    const Serial object = call.site.object;
    if (state(object).status.life < Life::Alive) {
        create(object, state(object).parent, call.enabled ? std::nullopt : std::optional(false));
    }
    if (!call.event.empty()) {
        deliver(call);
    }
    const auto& alarms = state(object).alarms;
    if (std::any_of(alarms.begin(), alarms.end(), [&](const Alarm& it) { return it.slot == call.slot; })) {
        tell(object, note::AlarmTicked{call.slot, 0});
    }
    put(std::move(call));
}

void TraceReplayer::deliver(CallRecord& call) {
    const auto& queue = history_.present().queue();
    auto send = queue.find(call.cause);
    if (call.cause == noSeq &&
        std::count(LogEntry::plainEvents.begin(), LogEntry::plainEvents.end(), call.event) == 0) {
        send = std::find_if(queue.begin(), queue.end(), [&](const auto& it) {
            return it.second->request.object == call.site.object && it.second->request.event == call.event;
        });
    }
    if (send != queue.end() && send->second->request.request == ActionKind::Send) {
        call.cause = send->first;
        tell(call.site.object, note::EventEnded{call.cause, true});
    }
}

void TraceReplayer::add(Place place, RequestRecord request) {
    enter(place);
    const Serial object = request.object;
    const ActionKind kind = request.request;
    const int component = request.component;
    request.parent = request.parent == object ? noObject : request.parent;
    assumeAlive(request.parent);
    if (kind == ActionKind::Spawn) {
        recorder_.info(object).prefab = request.prefab;
    } else {
        assumeAlive(object);
    }
    const Seq seq = next_;
    put(std::move(request));
    if (kind == ActionKind::Remove && state(object).status.life == Life::Pending) {
        tell(object, note::SpawnEnded{true, seq});
    } else if (kind == ActionKind::Remove || kind == ActionKind::RemoveNow) {
        removals_[object] = seq;
    } else if (kind == ActionKind::RemoveComponent && component >= 0) {
        tell(object, note::ComponentEnded{static_cast<std::uint16_t>(component), false, seq});
    } else if (kind == ActionKind::SetAlarm) {
        withAlarms_.insert(object);
    }
}

void TraceReplayer::add(Place place, TransitionRecord transition, std::optional<bool> ownFlag) {
    enter(place);
    const Serial object = transition.object;
    const Transition kind = transition.transition;
    if (kind == Transition::Created && transition.cause == noSeq) {
        transition.cause = history_.info(object).spawnRequest;
    }
    if (state(object).status.life < Life::Alive) {
        const bool placed = kind == Transition::Created && transition.parent != noObject;
        create(object, placed ? transition.parent : state(object).parent,
               kind == Transition::Enabled ? false : ownFlag);
    }
    if (kind == Transition::Enabled || kind == Transition::Disabled) {
        switchFlag(transition);
    } else if (kind == Transition::Reparented) {
        reparent(object, transition.parent);
    } else if (kind == Transition::Marked || kind == Transition::Destroyed) {
        const auto removal = removals_.extract(object);
        if (transition.cause == noSeq) {
            transition.cause = removal ? removal.mapped() : state(object).status.endCause;
        }
        if (kind == Transition::Destroyed) {
            destroyed_.push_back(object);
        }
    }
    put(transition);
}

void TraceReplayer::add(Place place, MessageRecord message) {
    enter(place);
    const auto& queue = history_.present().queue();
    if (const auto spawn = queue.find(message.cause);
        spawn != queue.end() && spawn->second->request.request == ActionKind::Spawn) {
        tell(spawn->second->request.object, note::SpawnEnded{false, message.cause});
    }
    assumeAlive(message.object);
    put(std::move(message));
}

void TraceReplayer::assumeAlive(Serial object) {
    if (object != noObject && state(object).status.life == Life::Unborn) {
        create(object, noObject, std::nullopt);
    }
}

void TraceReplayer::create(Serial object, Serial parent, std::optional<bool> ownFlag) {
    if (parent != object) {
        assumeAlive(parent);
    }
    parent = state(parent).alive() ? parent : noObject;
    const bool on = ownFlag.value_or(state(object).status.ownFlag);
    if (history_.info(object).prefab.empty() && history_.info(object).id.find('/') != std::string::npos) {
        recorder_.info(object).prefab = history_.info(parent).prefab;
    }
    tell(object, note::Created{nullptr, parent, on, on && state(parent).status.combined});
}

void TraceReplayer::reparent(Serial object, Serial parent) {
    assumeAlive(parent);
    for (Serial ancestor = parent; ancestor != noObject; ancestor = state(ancestor).parent) {
        if (ancestor == object) {
            return;
        }
    }
    if (state(object).alive() && (parent == noObject || state(parent).alive())) {
        tell(object, note::Placed{parent, noObject});
    }
}

void TraceReplayer::adoptOrphans() {
    for (const Serial gone : std::exchange(destroyed_, {})) {
        Serial parent = gone;
        while (parent != noObject && !state(parent).alive()) {
            parent = state(parent).parent;
        }
        while (state(gone).firstChild != noObject) {
            tell(state(gone).firstChild, note::Placed{parent, noObject});
        }
    }
}

void TraceReplayer::switchFlag(TransitionRecord& transition) {
    const ObjectState& object = state(transition.object);
    const bool on = transition.transition == Transition::Enabled;
    if (object.status.requested == on) {
        transition.cause = transition.cause == noSeq ? object.status.request : transition.cause;
        tell(transition.object, note::OwnFlagSet{on, object.status.request});
    } else if (object.status.ownFlag != on && (on || state(object.parent).status.combined)) {
        tell(transition.object, note::OwnFlagSet{on, transition.cause});
    } else if (transition.cause == noSeq && object.status.ownFlag == on && (!on || object.parent == noObject)) {
        transition.cause = object.status.flagCause;
    }
}

void TraceReplayer::applyFlagRequests() {
    const Mirror& present = history_.present();
    for (const Serial object : std::vector(present.unsettled().begin(), present.unsettled().end())) {
        const Status& status = state(object).status;
        const auto queued = present.queue().find(status.request);
        if (status.requested && queued != present.queue().end() && queued->second->dueFrame <= frame_) {
            tell(object, note::OwnFlagSet{*status.requested, status.request});
        }
    }
}

void TraceReplayer::tickAlarms(FrameNumber through) {
    if (through <= tickedThrough_) {
        return;
    }
    const FrameNumber frames = through - std::exchange(tickedThrough_, through);
    std::erase_if(withAlarms_, [&](Serial object) {
        for (const Alarm& alarm : state(object).status.combined ? state(object).alarms : std::vector<Alarm>()) {
            tell(object,
                 note::AlarmTicked{alarm.slot, static_cast<int>(std::max<FrameNumber>(0, alarm.framesLeft - frames))});
        }
        return state(object).alarms.empty();
    });
}

} // namespace fw
