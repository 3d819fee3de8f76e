#include "core/debug/history/state_tracker.h"

#include "core/debug/history/component_state.h"

#include <algorithm>

namespace fw {
namespace {

Standing standingOf(const Status& status) {
    if (status.life != Life::Alive) {
        return status.life == Life::Pending ? Standing::Pending : Standing::Gone;
    }
    return status.marked ? Standing::Marked : status.combined ? Standing::Enabled : Standing::Disabled;
}

void addCallbacks(CallbackSet& set, CallbackSet more) {
    set = std::bit_cast<CallbackSet>(static_cast<std::uint16_t>(set.bits() | more.bits()));
}

Alarm alarmIn(const ObjectState& state, int slot) {
    const auto found =
        std::find_if(state.alarms.begin(), state.alarms.end(), [slot](const Alarm& it) { return it.slot == slot; });
    return found == state.alarms.end() ? Alarm{slot, 0, noSeq} : *found;
}

} // namespace

void StateTracker::add(Serial serial, decltype(Change::what) what) {
    mirror_.apply(log_.changes.emplace_back(Change{now_, serial, std::move(what)}), Direction::Forward);
}

void StateTracker::setStatus(Serial serial, const Status& status, Seq record) {
    if (status == mirror_.object(serial).status) {
        return;
    }
    add(serial, change::Of<Status>{mirror_.object(serial).status, status});
    auto& lifetime = infos_[serial]->lifetime;
    if (lifetime.empty() || lifetime.back().standing != standingOf(status)) {
        lifetime.push_back({log_.endPosition(frame_), record, standingOf(status)});
    }
}

void StateTracker::place(Serial serial, change::Place to) {
    const ObjectState& state = mirror_.object(serial);
    add(serial, change::Of<change::Place>{{state.parent, state.nextSibling, state.alive()}, to});
}

void StateTracker::setComponent(Serial serial, std::uint16_t index, ComponentState state, bool initial) {
    const auto& components = mirror_.object(serial).components;
    log_.bytes += sizeof(ComponentState) + heapBytes(state.changed) + heapBytes(state.fields);
    add(serial, change::Component{{index < components.size() ? components[index] : nullptr,
                                   std::make_shared<const ComponentState>(std::move(state))},
                                  index,
                                  initial});
}

void StateTracker::setAlarm(Serial serial, Alarm alarm) {
    const Alarm old = alarmIn(mirror_.object(serial), alarm.slot);
    if (alarm.request != old.request || alarm.framesLeft <= 0) {
        leaveQueue(old.request);
    }
    add(serial, change::Of<Alarm>{old, alarm});
}

void StateTracker::joinQueue(const Record& record, Phase due) {
    const auto& request = std::get<RequestRecord>(record.what);
    FrameNumber dueFrame = record.phase != Phase::Load && record.phase < due ? record.frame : record.frame + 1;
    if (const auto spawn = mirror_.queue().find(infos_[request.object]->spawnRequest); spawn != mirror_.queue().end()) {
        dueFrame = std::max(dueFrame, spawn->second->dueFrame);
    }
    log_.bytes += sizeof(PendingRequest) + heapBytes(request.value);
    add(request.object, change::Queue{std::make_shared<const PendingRequest>(PendingRequest{
                                          record.seq, record.frame, record.phase, request, dueFrame, due}),
                                      true});
}

void StateTracker::leaveQueue(Seq request) {
    if (const auto found = mirror_.queue().find(request); found != mirror_.queue().end()) {
        add(found->second->request.object, change::Queue{found->second, false});
    }
}

void StateTracker::dropFlagRequest(Status& status) {
    leaveQueue(std::exchange(status.request, noSeq));
    status.requested.reset();
}

void StateTracker::stateBegan() {
    for (const Serial serial : std::vector(mirror_.unsettled().begin(), mirror_.unsettled().end())) {
        Status status = mirror_.object(serial).status;
        status.reparented = false;
        setStatus(serial, status);
    }
}

void StateTracker::requested(const Record& record, const RequestRecord& request) {
    switch (request.request) {
    case ActionKind::Spawn:
        spawnRequested(record, request);
        break;
    case ActionKind::Enable:
    case ActionKind::Disable:
    case ActionKind::Toggle:
        flagRequested(record, request);
        break;
    case ActionKind::Remove:
        lastRemoval_ = record;
        break;
    case ActionKind::Send:
        joinQueue(record, Phase::Events);
        break;
    case ActionKind::SetAlarm:
        setAlarm(request.object, {request.slot, request.frames, record.seq});
        if (request.frames > 0) {
            joinQueue(record, Phase::Alarm);
        }
        break;
    default:
        break;
    }
}

void StateTracker::spawnRequested(const Record& record, const RequestRecord& request) {
    if (mirror_.object(request.object).status.life != Life::Unborn) {
        return;
    }
    ObjectInfo& info = *infos_[request.object];
    info.spawnRequest = record.seq;
    info.firstParent = request.parent;
    const SceneTransform authored = info.origin != nullptr ? info.origin->transform : SceneTransform{};
    giveFirstTransform(request.object,
                       {request.position.value_or(Vec3(authored.position)), authored.rotation, authored.scale});
    place(request.object, {request.parent, noObject, false});

    Status status;
    status.life = Life::Pending;
    status.ownFlag = request.enabled.value_or(info.origin == nullptr || info.origin->enabled);
    status.combined = status.ownFlag;
    setStatus(request.object, status, record.seq);
    joinQueue(record, Phase::Spawn);
}

void StateTracker::flagRequested(const Record& record, const RequestRecord& request) {
    Status status = mirror_.object(request.object).status;
    if (status.marked || (status.life != Life::Alive && status.life != Life::Pending)) {
        return;
    }
    const bool on = request.request == ActionKind::Toggle
                        ? request.enabled.value_or(!status.requested.value_or(status.ownFlag))
                        : request.request == ActionKind::Enable;
    dropFlagRequest(status);
    status.requested = on;
    status.request = record.seq;
    setStatus(request.object, status);
    joinQueue(record, Phase::State);
}

void StateTracker::transitioned(Seq seq, const TransitionRecord& transition) {
    const Serial serial = transition.object;
    const ObjectState& state = mirror_.object(serial);
    if (!state.alive()) {
        return;
    }
    Status status = state.status;
    if (transition.transition == Transition::Enabled || transition.transition == Transition::Disabled) {
        status.combined = transition.transition == Transition::Enabled;
        setStatus(serial, status, seq);
    } else if (transition.transition == Transition::Marked) {
        marked(seq, transition);
    } else if (transition.transition == Transition::Destroyed) {
        place(serial, {state.parent, state.nextSibling, false});
        status.life = Life::Destroyed;
        status.endCause = status.endCause == noSeq ? transition.cause : status.endCause;
        end(serial, status, seq);
    } else if (transition.transition == Transition::Created && infos_[serial]->spawnRequest == noSeq) {
        infos_[serial]->spawnRequest = transition.cause;
    }
}

void StateTracker::marked(Seq seq, const TransitionRecord& transition) {
    Status status = mirror_.object(transition.object).status;
    dropFlagRequest(status);
    status.marked = true;
    status.endCause = transition.cause;
    setStatus(transition.object, status, seq);
    if (lastRemoval_ && lastRemoval_->seq == transition.cause &&
        std::get<RequestRecord>(lastRemoval_->what).object == transition.object) {
        joinQueue(*lastRemoval_, Phase::Delete);
    }
}

void StateTracker::end(Serial serial, Status status, Seq record) {
    dropFlagRequest(status);
    for (const Alarm& alarm : std::vector(mirror_.object(serial).alarms)) {
        setAlarm(serial, {alarm.slot, 0, noSeq});
    }
    for (const Seq request : {status.endCause, infos_[serial]->spawnRequest}) {
        const auto found = mirror_.queue().find(request);
        if (found != mirror_.queue().end() && found->second->request.object == serial) {
            leaveQueue(request);
        }
    }
    setStatus(serial, status, record);
    log_.ended.push_back(serial);
    log_.bytes += sizeof(ObjectInfo) + 2 * sizeof(ObjectState) + infos_[serial]->lifetime.capacity() * sizeof(Stretch);
}

void StateTracker::noted(Serial serial, const note::Created& created) {
    infos_[serial]->firstParent = created.parent;
    place(serial, {created.parent, noObject, true});
    Status status = mirror_.object(serial).status;
    status.life = Life::Alive;
    status.ownFlag = created.ownFlag;
    status.combined = created.combined;
    setStatus(serial, status, log_.first + now_.records);
    leaveQueue(infos_[serial]->spawnRequest);
    if (created.live == nullptr) {
        return;
    }
    giveFirstTransform(serial, created.live->transform());
    for (std::uint16_t index = 0; index < created.live->componentCount(); ++index) {
        if (const detail::ComponentOps& ops = created.live->componentType(index).ops; ops.callbacks == nullptr) {
            addCallbacks(infos_[serial]->callbacks, ops.implemented);
        }
    }
}

void StateTracker::noted(Serial serial, const note::ComponentTouched& touched) {
    // Components are attached before their phase's first call.
    const PhaseSpan& span = log_.spans.back();
    const bool initial = span.calls == 0 && (span.phase == Phase::Load || span.phase == Phase::Spawn);
    if (initial) {
        addCallbacks(infos_[serial]->callbacks, detail::ObjectAccess::header(*touched.live, touched.index).callbacks);
    }
    const ComponentState& old = mirror_.object(serial).component(touched.index);
    ComponentState state{old.removed, old.failed, old.endCause, {}, {}};
    readComponent(*touched.live, touched.index, infos_[serial]->origin->components[touched.index], state);
    if (!sameFields(state.changed, old.changed) || !sameFields(state.fields, old.fields)) {
        setComponent(serial, touched.index, std::move(state), initial);
    }
}

void StateTracker::noted(Serial serial, const note::Placed& placed) {
    Serial before = placed.before;
    while (before != noObject && (before == serial || !mirror_.object(before).alive())) {
        before = mirror_.object(before).nextSibling;
    }
    place(serial, {placed.parent, before, true});
    Status status = mirror_.object(serial).status;
    status.reparented = true;
    setStatus(serial, status);
}

void StateTracker::noted(Serial serial, const note::OwnFlagSet& flag) {
    Status status = mirror_.object(serial).status;
    dropFlagRequest(status);
    if (std::exchange(status.ownFlag, flag.on) != flag.on) {
        status.flagCause = flag.cause;
    }
    setStatus(serial, status);
}

void StateTracker::noted(Serial serial, const note::CombinedSet& combined) {
    Status status = mirror_.object(serial).status;
    status.combined = combined.on;
    setStatus(serial, status);
}

void StateTracker::noted(Serial serial, const note::SpawnEnded& ended) {
    Status status = mirror_.object(serial).status;
    status.life = Life::Dropped;
    status.endCause = ended.cancelled ? ended.cause : noSeq;
    end(serial, status, ended.cause);
}

void StateTracker::noted(Serial serial, const note::ComponentEnded& ended) {
    ComponentState state = mirror_.object(serial).component(ended.index);
    (ended.failed ? state.failed : state.removed) = true;
    state.endCause = ended.cause;
    setComponent(serial, ended.index, std::move(state), false);
}

void StateTracker::noted(Serial serial, const note::AlarmTicked& tick) {
    setAlarm(serial, {tick.slot, tick.framesLeft, alarmIn(mirror_.object(serial), tick.slot).request});
}

} // namespace fw
