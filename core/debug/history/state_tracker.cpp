#include "core/debug/history/state_tracker.h"

#include "core/debug/history/component_state.h"

#include <algorithm>

namespace fw {
namespace {

LifeStage lifeStageOf(const Status& status) {
    if (status.life != Life::Alive) {
        return status.life == Life::Pending ? LifeStage::Pending : LifeStage::Gone;
    }
    return status.marked ? LifeStage::Marked : status.combined ? LifeStage::Enabled : LifeStage::Disabled;
}

} // namespace

void StateTracker::add(Serial serial, decltype(Change::what) what) {
    state_.apply(log_.changes.emplace_back(Change{now_, serial, std::move(what)}), Direction::Forward);
}

void StateTracker::setStatus(Serial serial, const Status& status, Seq record) {
    if (status == state_.object(serial).status) {
        return;
    }
    add(serial, change::Of<Status>{state_.object(serial).status, status});
    auto& lifetime = infos_[serial]->lifetime;
    if (status.life != Life::Unborn && (lifetime.empty() || lifetime.back().stage != lifeStageOf(status))) {
        lifetime.push_back({log_.endPosition(frame_), record, lifeStageOf(status)});
    }
}

void StateTracker::place(Serial serial, change::Place to) {
    const ObjectState& state = state_.object(serial);
    add(serial, change::Of<change::Place>{{state.parent, state.nextSibling, state.alive()}, to});
}

void StateTracker::setComponent(Serial serial, std::uint16_t index, ComponentState state, bool initial) {
    const auto& components = state_.object(serial).components;
    log_.bytes += sizeof(ComponentState) + heapBytes(state.changed);
    add(serial, change::Component{{index < components.size() ? components[index] : nullptr,
                                   std::make_shared<const ComponentState>(std::move(state))},
                                  index,
                                  initial});
}

void StateTracker::giveFirstTransform(Serial serial) {
    if (const auto& transform = infos_[serial]->firstTransform) {
        log_.moves.add(now_, serial, state_.editTransform(serial), *transform, allParts, true);
    }
}

void StateTracker::statePhaseBegan() {
    for (const Serial serial : std::vector(state_.unsettled().begin(), state_.unsettled().end())) {
        Status status = state_.object(serial).status;
        status.reparented = false;
        setStatus(serial, status);
    }
}

void StateTracker::adoptOrphans() {
    for (const Serial gone : std::exchange(destroyedParents_, {})) {
        if (state_.object(gone).firstChild == noObject) {
            continue;
        }
        Serial parent = gone;
        while (parent != noObject && !state_.object(parent).alive()) {
            parent = state_.object(parent).parent;
        }
        while (state_.object(gone).firstChild != noObject) {
            place(state_.object(gone).firstChild, {parent, noObject, true});
        }
    }
}

void StateTracker::requested(const Record& record, const RequestRecord& request) {
    Status status = state_.object(request.object).status;
    const bool spawns = request.request == RequestRole::Spawn;
    if (spawns && status.life == Life::Unborn) {
        infos_[request.object]->spawnRequest = record.seq;
    }
    if (!request.due || (spawns && status.life != Life::Unborn)) {
        return;
    }
    if (spawns) {
        spawnRequested(record.seq, request);
    } else if (request.flag()) {
        status.requested = request.flag();
        status.request = record.seq;
        setStatus(request.object, status);
    }
    log_.bytes += sizeof(PendingRequest) + heapBytes(request.value);
    const PendingRequest pending{record.seq, record.frame, record.phase, request, *request.due};
    const auto queued = std::make_shared<const PendingRequest>(pending);
    add(request.object, change::Queue{queued, true});
    if (infos_[request.object] &&
        (spawns || request.flag() || (request.request == RequestRole::Remove && !status.marked))) {
        infos_[request.object]->requests.push_back(queued);
    }
}

void StateTracker::spawnRequested(Seq seq, const RequestRecord& request) {
    ObjectInfo& info = *infos_[request.object];
    info.firstParent = state_.object(request.parent).status.life == Life::Unborn ? noObject : request.parent;
    giveFirstTransform(request.object);
    place(request.object, {info.firstParent, noObject, false});
    setStatus(request.object, {.life = Life::Pending, .ownFlag = info.firstFlag, .combined = info.firstFlag}, seq);
}

void StateTracker::transitioned(Seq seq, const TransitionRecord& transition) {
    const Serial serial = transition.object;
    const ObjectState& state = state_.object(serial);
    if (transition.transition == TransitionRole::Created) {
        create(seq, transition);
    }
    // A request that has had its effect waits no longer, whether or not a note says so.
    const auto cause = state_.queue().find(transition.cause);
    if (cause != state_.queue().end() && cause->second->request.object == serial &&
        transition.transition != TransitionRole::Marked) {
        noted(serial, note::RequestEnded{transition.cause});
    }
    if (!state.alive()) {
        return;
    }
    Status status = state.status;
    switch (transition.transition.role) {
    case TransitionRole::Enabled:
    case TransitionRole::Disabled:
        status.combined = transition.transition == TransitionRole::Enabled;
        setStatus(serial, status, seq);
        break;
    case TransitionRole::Marked:
        status.marked = true;
        status.endCause = transition.cause;
        rememberSceneChange(serial, transition.cause);
        setStatus(serial, status, seq);
        break;
    case TransitionRole::Destroyed:
        if (state.firstChild != noObject) {
            destroyedParents_.push_back(serial);
        }
        place(serial, {state.parent, state.nextSibling, false});
        status.life = Life::Destroyed;
        status.endCause = status.endCause == noSeq ? transition.cause : status.endCause;
        end(serial, status, seq);
        break;
    case TransitionRole::Reparented:
        reparent(serial, transition.parent, transition.before);
        break;
    default:
        break;
    }
}

void StateTracker::create(Seq seq, const TransitionRecord& created) {
    Status status = state_.object(created.object).status;
    if (status.life >= Life::Alive) {
        return;
    }
    ObjectInfo& info = *infos_[created.object];
    info.firstParent = state_.object(created.parent).alive() ? created.parent : noObject;
    info.createdAt = seq;
    if (info.spawnRequest == noSeq) {
        (rememberSceneChange(created.object, created.cause) ? info.sceneRequest : info.spawnRequest) = created.cause;
    }
    if (status.life == Life::Unborn) {
        giveFirstTransform(created.object);
    }
    place(created.object, {info.firstParent, noObject, true});
    status.life = Life::Alive;
    status.ownFlag = created.ownFlag;
    status.combined = created.combined;
    setStatus(created.object, status, seq);
    noted(created.object, note::RequestEnded{info.spawnRequest});
}

bool StateTracker::rememberSceneChange(Serial serial, Seq cause) {
    const auto found = state_.queue().find(cause);
    if (found == state_.queue().end() || found->second->request.request != RequestRole::LoadScene) {
        return false;
    }
    infos_[serial]->requests.push_back(found->second);
    return true;
}

void StateTracker::postponeWaits(Serial serial, const Suspension& ended) {
    std::vector<std::shared_ptr<const PendingRequest>> waits;
    for (const auto& [seq, queued] : state_.queue()) {
        if (const RequestRecord& it = queued->request;
            it.request == RequestRole::Wait && it.object == serial && it.until.empty() &&
            (ended.what.component < 0 || it.component == ended.what.component)) {
            waits.push_back(queued);
        }
    }
    for (const auto& wait : waits) {
        PendingRequest later = *wait;
        later.due.frame += std::max<FrameNumber>(frame_ - std::max(ended.from.frame, wait->frame + 1), 0);
        add(serial, change::Queue{wait, false});
        add(serial, change::Queue{std::make_shared<const PendingRequest>(std::move(later)), true});
        log_.bytes += sizeof(PendingRequest);
    }
}

void StateTracker::reparent(Serial serial, Serial parent, Serial before) {
    Serial ancestor = parent;
    while (ancestor != noObject && ancestor != serial) {
        ancestor = state_.object(ancestor).parent;
    }
    if (ancestor == serial || (parent != noObject && !state_.object(parent).alive())) {
        return;
    }
    const ObjectState& next = state_.object(before);
    place(serial, {parent, before != serial && next.alive() && next.parent == parent ? before : noObject, true});
    if (profile_->childrenInheritEnabled && profile_->phases.firstWith(PhaseRole::State)) {
        Status status = state_.object(serial).status;
        status.reparented = true;
        setStatus(serial, status);
    }
}

void StateTracker::end(Serial serial, const Status& status, Seq record) {
    setStatus(serial, status, record);
    log_.ended.push_back(serial);
    log_.bytes +=
        sizeof(ObjectInfo) + 2 * sizeof(ObjectState) + infos_[serial]->lifetime.capacity() * sizeof(LifeInterval);
}

void StateTracker::noted(Serial serial, note::Appeared appeared) {
    const bool on = infos_[serial]->firstFlag;
    infos_[serial]->appeared = state_.object(serial).status.life == Life::Unborn;
    create(log_.first + now_.records,
           {.transition = {}, .object = serial, .parent = appeared.parent, .ownFlag = on, .combined = on});
}

void StateTracker::noted(Serial serial, note::OwnFlagSet flag) {
    Status status = state_.object(serial).status;
    if (std::exchange(status.ownFlag, flag.on) != flag.on) {
        status.flagCause = flag.cause;
    }
    setStatus(serial, status);
}

void StateTracker::noted(Serial serial, note::CombinedSet combined) {
    Status status = state_.object(serial).status;
    status.combined = combined.on;
    setStatus(serial, status);
}

void StateTracker::noted(Serial /*serial*/, note::RequestEnded ended) {
    const auto found = state_.queue().find(ended.request);
    if (found == state_.queue().end()) {
        return;
    }
    const Serial target = found->second->request.object;
    const bool isSpawn = found->second->request.request == RequestRole::Spawn;
    add(target, change::Queue{found->second, false});
    Status status = state_.object(target).status;
    if (status.request == ended.request) {
        status.request = noSeq;
        status.requested.reset();
        setStatus(target, status);
    } else if (isSpawn && status.life == Life::Pending && ended.outcome != RequestOutcome::Done) {
        status.life = Life::Dropped;
        status.endCause = ended.by;
        end(target, status, ended.by != noSeq ? ended.by : ended.request);
    }
}

void StateTracker::noted(Serial serial, note::AlarmSet alarm) {
    const auto& alarms = state_.object(serial).alarms;
    const auto old = std::ranges::find(alarms, alarm.slot, &Alarm::slot);
    add(serial, change::Of<Alarm>{old != alarms.end() ? *old : Alarm{alarm.slot}, alarm});
}

void StateTracker::noted(Serial serial, note::ComponentValues values) {
    const ComponentState& old = state_.object(serial).component(values.index);
    if (!sameFields(values.changed, old.changed)) {
        setComponent(serial, values.index, {old.removed, old.failed, old.endCause, std::move(values.changed)},
                     values.initial);
    }
    if (!values.fields.empty() || !state_.object(serial).fieldsOf(values.index).empty()) {
        const std::size_t bytes = log_.fields.bytes();
        log_.fields.setAll(now_, serial, values.index, state_.editFields(serial, values.index),
                           std::move(values.fields), values.initial);
        log_.spans.back().idle &= log_.fields.bytes() == bytes;
    }
}

void StateTracker::fieldSet(Seq next, Serial serial, std::uint16_t component, std::string_view name,
                            const Value& value) {
    Fields& fields = state_.editFields(serial, component);
    std::size_t& index =
        fieldIndexes_[(name.size() * 7 + static_cast<unsigned char>(name.front())) % fieldIndexes_.size()];
    if (index >= fields.size() || fields[index].name != name) {
        index = static_cast<std::size_t>(std::ranges::find(fields, name, &Field::name) - fields.begin());
    }
    if (index < fields.size()) {
        log_.fields.set(instantBefore(next), serial, component, fields, index, value);
    }
}

void StateTracker::noted(Serial serial, note::Suspended suspended) {
    auto& all = infos_[serial]->suspensions;
    const auto open = std::find_if(all.rbegin(), all.rend(), [&](const Suspension& it) {
        return it.what.callback == suspended.callback && it.what.reason == suspended.reason &&
               it.what.component == suspended.component;
    });
    const bool holds = open != all.rend() && !open->until;
    if (holds && suspended.ends) {
        open->until = log_.endPosition(frame_);
        open->endCause = suspended.cause;
        if (suspended.reason == ReasonRole::StandsStill) {
            postponeWaits(serial, *open);
        }
    } else if (!holds && !suspended.ends) {
        all.push_back({suspended, log_.endPosition(frame_)});
        log_.bytes += sizeof(Suspension);
    }
}

void StateTracker::noted(Serial serial, note::ComponentEnded ended) {
    ComponentState state = state_.object(serial).component(ended.index);
    (ended.failed ? state.failed : state.removed) = true;
    state.endCause = ended.cause;
    setComponent(serial, ended.index, std::move(state), false);
}

} // namespace fw
