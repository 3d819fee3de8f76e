#include "core/debug/history/world_state.h"

#include <algorithm>

namespace fw {

const ComponentState& ObjectState::component(std::size_t index) const {
    static const ComponentState asAuthored;
    return index < components.size() && components[index] ? *components[index] : asAuthored;
}

const Fields& ObjectState::fieldsOf(std::size_t index) const {
    static const Fields none;
    return index < fields.size() ? fields[index] : none;
}

WorldState::Row WorldState::addRow(Serial serial) {
    if (freeRows_.empty()) {
        freeRows_.push_back(static_cast<Row>(states_.size()));
        states_.emplace_back();
        transforms_.emplace_back();
    }
    rows_.resize(std::max<std::size_t>(rows_.size(), serial + std::size_t{1}), unbornRow);
    rows_[serial] = freeRows_.back();
    freeRows_.pop_back();
    return rows_[serial];
}

void WorldState::forget(Serial serial) {
    if (const Row row = rowOf(serial); row != unbornRow) {
        states_[row] = {};
        transforms_[row] = {};
        freeRows_.push_back(std::exchange(rows_[serial], unbornRow));
    }
}

void WorldState::apply(const Change& change, Direction direction) {
    const bool forward = direction == Direction::Forward;
    if (const auto* status = std::get_if<change::Of<Status>>(&change.what)) {
        set(change.object, forward ? status->to : status->from);
    } else if (const auto* place = std::get_if<change::Of<change::Place>>(&change.what)) {
        set(change.object, forward ? place->from : place->to, forward ? place->to : place->from);
    } else if (const auto* alarm = std::get_if<change::Of<Alarm>>(&change.what)) {
        set(change.object, forward ? alarm->to : alarm->from);
    } else if (const auto* component = std::get_if<change::Component>(&change.what)) {
        auto& components = edit(change.object).components;
        components.resize(std::max<std::size_t>(components.size(), component->index + 1U));
        components[component->index] = forward ? component->to : component->from;
    } else if (const auto& queued = std::get<change::Queue>(change.what); queued.joins == forward) {
        queue_.emplace_hint(queue_.end(), queued.request->seq, queued.request);
    } else {
        queue_.erase(queued.request->seq);
    }
}

void WorldState::restore(Serial serial, const ObjectState& state, const Transform& transform) {
    set(serial, state.status);
    edit(serial) = state;
    editTransform(serial) = transform;
}

Fields& WorldState::editFields(Serial serial, std::size_t component) {
    std::vector<Fields>& fields = edit(serial).fields;
    if (component >= fields.size()) {
        fields.resize(component + 1);
    }
    return fields[component];
}

void WorldState::set(Serial serial, const Status& status) {
    const auto isUnsettled = [](const Status& it) { return it.life == Life::Alive && (it.requested || it.reparented); };
    ObjectState& state = edit(serial);
    aliveCount_ -= state.alive() ? 1U : 0U;
    if (isUnsettled(status)) {
        unsettled_.insert(serial);
    } else if (isUnsettled(state.status)) {
        unsettled_.erase(serial);
    }
    state.status = status;
    aliveCount_ += state.alive() ? 1U : 0U;
}

void WorldState::set(Serial serial, const change::Place& from, const change::Place& to) {
    if (from.linked) {
        unlink(serial);
    }
    ObjectState& state = edit(serial);
    state.parent = to.parent;
    state.previousSibling = noObject;
    state.nextSibling = to.before;
    if (to.linked) {
        link(serial);
    }
}

void WorldState::unlink(Serial serial) {
    const ObjectState& state = edit(serial);
    ObjectState& parent = edit(state.parent);
    (state.previousSibling == noObject ? parent.firstChild : edit(state.previousSibling).nextSibling) =
        state.nextSibling;
    (state.nextSibling == noObject ? parent.lastChild : edit(state.nextSibling).previousSibling) =
        state.previousSibling;
}

void WorldState::link(Serial serial) {
    ObjectState& state = edit(serial);
    ObjectState& parent = edit(state.parent);
    Serial& backLink = state.nextSibling == noObject ? parent.lastChild : edit(state.nextSibling).previousSibling;
    state.previousSibling = std::exchange(backLink, serial);
    (state.previousSibling == noObject ? parent.firstChild : edit(state.previousSibling).nextSibling) = serial;
}

void WorldState::set(Serial serial, const Alarm& alarm) {
    std::vector<Alarm>& alarms = edit(serial).alarms;
    std::erase_if(alarms, [&](const Alarm& it) { return it.slot == alarm.slot; });
    if (alarm.framesLeft > 0) {
        alarms.insert(std::ranges::find_if(alarms, [&](const Alarm& it) { return it.slot > alarm.slot; }), alarm);
    }
}

} // namespace fw
