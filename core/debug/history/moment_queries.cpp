#include "core/debug/history/moment.h"

#include <algorithm>
#include <numeric>

namespace fw {
namespace {

void addDrawCalls(const History& history, const FrameLog& log, Seq first, Seq end, PassState& pass) {
    std::vector<CallSite>& drawn = pass.drawn;
    for (const LogEntry& entry : log.entriesIn(first, end)) {
        if (const auto* run = log.runOf(entry)) {
            const CallList callList = history.callListOf(*run);
            const auto from = callList->begin() + run->first;
            drawn.insert(drawn.end(), from, from + log.callsBefore(entry, end));
        } else if (const auto call = log.plainCallOf(entry)) {
            if (call->callback == CallbackRole::Draw) {
                drawn.push_back(call->site);
            }
        }
        for (std::uint32_t call = 0; pass.drawnAt.size() < drawn.size(); ++call) {
            pass.drawnAt.push_back(static_cast<std::uint32_t>(log.seqOfCall(entry, call) - log.first));
        }
    }
}

std::vector<PassState> passesUpTo(const History& history, Position position) {
    const FrameLog& log = history.frame(position.frame);
    const Instant now = history.instantAt(position);
    std::vector<PassState> passes;
    auto kept = log.notes.begin();
    for (std::uint32_t index = 0; index <= position.span; ++index) {
        const PhaseSpan& span = log.spans[index];
        if (span.phase != PhaseRole::Draw) {
            continue;
        }
        PassState& pass = passes.emplace_back();
        pass.camera = span.camera;
        pass.frame = position.frame;
        pass.end = std::min(now, {index, static_cast<std::uint32_t>(span.end - log.first)});
        addDrawCalls(history, log, span.first, log.first + pass.end.records, pass);
        for (; kept != log.notes.end() && kept->at.span <= index && kept->at <= now; ++kept) {
            const auto* skipped = std::get_if<note::CallSkipped>(&kept->what);
            if (const auto* sketched = std::get_if<note::Sketched>(&kept->what)) {
                pass.sketches.push_back(*sketched->sketch);
                pass.sketchedAt.push_back(kept->at);
            } else if (skipped != nullptr && skipped->reason == ReasonRole::Culled) {
                pass.culled.push_back(kept->object);
            }
        }
        std::sort(pass.culled.begin(), pass.culled.end());
    }
    return passes;
}

void addToStep(const FrameLog& log, const FrameSlice& slice, StepChanges& step) {
    for (const LogEntry& entry : slice.entries) {
        if (const auto* transition = log.transitionOf(entry)) {
            step.transitions.push_back(*transition);
        }
    }
    for (const Change& change : slice.changes) {
        const auto* status = std::get_if<change::Of<Status>>(&change.what);
        if (status != nullptr && status->from.life < Life::Destroyed && status->to.life >= Life::Destroyed) {
            step.deleted.push_back(change.object);
        }
    }
    for (const KeptNote& kept : slice.notes) {
        if (const auto* putBack = std::get_if<note::PutBack>(&kept.what)) {
            step.putBacks.push_back({kept.object, *putBack});
        }
    }
}

} // namespace

ComponentData withChanges(ComponentData authored, const ComponentState& state) {
    for (const Field& field : state.changed) {
        setField(authored.properties, field.name, field.value);
    }
    return authored;
}

const Scene* Moment::scene() const {
    const EnteredScene* entered = history_.sceneAt(position_);
    return entered != nullptr ? entered->scene.get() : nullptr;
}

const Prefab* Moment::findPrefab(std::string_view name) const {
    const EnteredScene* entered = history_.sceneAt(position_);
    return entered != nullptr ? entered->findPrefab(name) : nullptr;
}

std::vector<const Prefab*> Moment::prefabs() const {
    const EnteredScene* entered = history_.sceneAt(position_);
    return entered != nullptr ? entered->prefabs() : std::vector<const Prefab*>();
}

std::optional<Record> Moment::nextCall() const {
    return position_.call < span().calls ? history_.record(history_.seqAt(position_)) : std::nullopt;
}

FrameNumber Moment::frameOfNext(PhaseId phase) const {
    const auto later = std::span(history_.frame(position_.frame).spans).subspan(position_.span + 1);
    return position_.frame + (std::ranges::find(later, phase, &PhaseSpan::phase) != later.end() ? 0 : 1);
}

Serial Moment::find(std::string_view id) const {
    Serial serial = history_.find(id);
    while (object(serial).status.life == Life::Unborn && !info(info(serial).predecessor).id.empty()) {
        serial = info(serial).predecessor;
    }
    return serial;
}

std::vector<Serial> Moment::objects() const {
    std::vector<Serial> all;
    all.reserve(aliveCount());
    for (Serial serial = object(noObject).firstChild; serial != noObject;) {
        all.push_back(serial);
        Serial next = object(serial).firstChild;
        for (; next == noObject && serial != noObject; serial = object(serial).parent) {
            next = object(serial).nextSibling;
        }
        serial = next;
    }
    return all;
}

std::vector<Serial> Moment::pendingSpawns() const {
    std::vector<Serial> spawns;
    for (const auto& [seq, queued] : state().queue()) {
        if (queued->request.request == RequestRole::Spawn) {
            spawns.push_back(queued->request.object);
        }
    }
    return spawns;
}

Mat4 Moment::worldMatrix(Serial serial) const {
    Mat4 matrix = toMatrix(transform(serial));
    for (Serial parent = object(serial).parent; parent != noObject; parent = object(parent).parent) {
        matrix = toMatrix(transform(parent)) * matrix;
    }
    return matrix;
}

ComponentData Moment::componentData(Serial serial, std::size_t index) const {
    return withChanges(authoredComponent(info(serial), index), object(serial).component(index));
}

std::vector<PendingRequest> Moment::pending() const {
    const bool alarmsPause = profile().rules.contains(LifecycleRule::AlarmsStandStill);
    const bool tasksPause = profile().rules.contains(LifecycleRule::TasksStandStill);
    std::vector<PendingRequest> requests;
    for (const auto& [seq, queued] : state().queue()) {
        PendingRequest& request = requests.emplace_back(*queued);
        const ObjectState& target = object(request.request.object);
        if (request.request.request == RequestRole::Wait) { // Its due frame is an estimate, which may have passed.
            const bool isOver = atFrameEnd() || span().phase.index > request.due.phase.index;
            request.due.frame = std::max(request.due.frame, position_.frame + (isOver ? 1 : 0));
            request.paused = tasksPause && !target.status.combined;
        }
        for (const Alarm& alarm : target.alarms) {
            if (alarm.request == seq) {
                request.due.frame = frameOfNext(request.due.phase) + alarm.framesLeft - 1;
                request.paused = alarmsPause && !target.status.combined;
            }
        }
    }
    return requests;
}

const std::vector<PassState>& Moment::passes() const {
    if (!passes_) {
        passes_ = passesUpTo(history_, position_);
        if (passes_->empty() && history_.keeps(position_.frame - 1)) {
            passes_ = passesUpTo(history_, history_.endOf(position_.frame - 1));
        }
    }
    return *passes_;
}

const StepChanges& Moment::lastStep() const {
    if (!lastStep_) {
        StepChanges step;
        step.since = since_;
        for (const FrameSlice& slice : history_.between(since_, position_)) {
            addToStep(history_.frame(slice.frame), slice, step);
        }
        lastStep_ = std::move(step);
    }
    return *lastStep_;
}

std::vector<PropertyChange> Moment::changedProperties(Serial serial) const {
    const ObjectState& now = object(serial);
    Transform before = transform(serial);
    std::map<std::uint16_t, const ComponentState*> components;
    std::vector<FieldChange> writes;
    for (const FrameSlice& slice : history_.between(since_, position_)) {
        slice.moves.forEach([&](const Move& move) {
            if (move.object == serial && !move.initial) {
                move.applyTo(before);
            }
        });
        slice.fields.forEach([&](const FieldChange& change) {
            if (change.object == serial && change.kind != FieldChange::Kind::Initial) {
                writes.push_back(change);
            }
        });
        for (const Change& change : slice.changes) {
            const auto* component = std::get_if<change::Component>(&change.what);
            if (change.object == serial && component != nullptr && !component->initial) {
                components.emplace(component->index, component->from.get());
            }
        }
    }
    std::vector<PropertyChange> properties;
    for (const auto& [name, member] :
         {std::pair{"position", &Transform::position}, std::pair{"rotation", &Transform::rotation},
          std::pair{"scale", &Transform::scale}}) {
        if (before.*member != transform(serial).*member) {
            properties.push_back({-1, false, name, widen(before.*member)});
        }
    }
    for (const auto& [index, from] : components) {
        std::ranges::move(propertyChanges(history_, serial, index, from, &now.component(index)),
                          std::back_inserter(properties));
    }
    std::vector<Fields> fields = writes.empty() ? std::vector<Fields>() : now.fields;
    std::for_each(writes.rbegin(), writes.rend(),
                  [&](const FieldChange& it) { it.applyTo(fields[it.component], Direction::Backward); });
    for (std::size_t index = 0; index < fields.size(); ++index) {
        std::ranges::move(fieldChanges(index, fields[index], now.fields[index]), std::back_inserter(properties));
    }
    return properties;
}

} // namespace fw
