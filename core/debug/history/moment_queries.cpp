#include "core/debug/history/component_state.h"
#include "core/debug/history/moment.h"

#include <algorithm>
#include <numeric>

namespace fw {
namespace {

void addDrawCalls(const History& history, const FrameLog& log, Seq first, Seq end, PassState& pass) {
    std::vector<CallSite>& drawn = pass.drawn;
    for (const LogEntry& entry : log.entriesIn(first, end)) {
        const auto before = static_cast<std::ptrdiff_t>(drawn.size());
        if (const auto* run = std::get_if<LogEntry::Run>(&entry.what)) {
            const CallList callList = history.callListOf(*run);
            const auto from = callList->begin() + run->first;
            drawn.insert(drawn.end(), from, from + std::min<Seq>(run->count, end - entry.seq));
        } else if (const auto* call = std::get_if<LogEntry::PlainCall>(&entry.what)) {
            if (call->callback == Callback::Draw) {
                drawn.push_back(call->site);
            }
        }
        pass.drawnAt.resize(drawn.size());
        std::iota(pass.drawnAt.begin() + before, pass.drawnAt.end(), static_cast<std::uint32_t>(entry.seq - log.first));
    }
}

std::vector<PassState> passesUpTo(const History& history, Position position) {
    const FrameLog& log = history.frame(position.frame);
    const Instant now = history.instantAt(position);
    std::vector<PassState> passes;
    auto remark = log.remarks.begin();
    for (std::uint32_t index = 0; index <= position.span; ++index) {
        const PhaseSpan& span = log.spans[index];
        if (span.phase != Phase::Draw || !span.foreignName.empty()) {
            continue;
        }
        PassState& pass = passes.emplace_back();
        pass.camera = span.camera;
        pass.frame = position.frame;
        pass.end = std::min(now, {index, static_cast<std::uint32_t>(span.end - log.first)});
        addDrawCalls(history, log, span.first, log.first + pass.end.records, pass);
        for (; remark != log.remarks.end() && remark->at.span <= index && remark->at <= now; ++remark) {
            if (const auto* sketch = std::get_if<std::shared_ptr<const Sketch>>(&remark->what)) {
                pass.sketches.push_back(**sketch);
                pass.sketchedAt.push_back(remark->at);
            } else if (std::holds_alternative<note::Culled>(remark->what)) {
                pass.culled.push_back(remark->object);
            }
        }
        std::sort(pass.culled.begin(), pass.culled.end());
    }
    return passes;
}

void addToStep(const FrameSlice& slice, StepChanges& step) {
    for (const LogEntry& entry : slice.entries) {
        if (const auto* transition = std::get_if<TransitionRecord>(&entry.what)) {
            step.transitions.push_back({entry.seq, *transition});
        }
    }
    for (const Change& change : slice.changes) {
        const auto* status = std::get_if<change::Of<Status>>(&change.what);
        if (status != nullptr && status->from.life < Life::Destroyed && status->to.life >= Life::Destroyed) {
            step.deleted.push_back(change.object);
        }
    }
    for (const Remark& remark : slice.remarks) {
        if (const auto* putBack = std::get_if<note::PutBack>(&remark.what)) {
            step.putBacks.push_back({remark.object, *putBack});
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

std::optional<Record> Moment::nextCall() const {
    return position_.call < span().calls ? history_.record(history_.seqAt(position_)) : std::nullopt;
}

std::optional<Record> Moment::lastCall() const {
    const auto last = history_.step(position_, Step::Call, Direction::Backward);
    const bool isCall = last && last->frame == position_.frame && last->call < history_.span(*last).calls;
    return isCall ? history_.record(history_.seqAt(*last)) : std::nullopt;
}

std::vector<Serial> Moment::childrenOf(Serial serial) const {
    std::vector<Serial> children;
    for (Serial child = object(serial).firstChild; child != noObject; child = object(child).nextSibling) {
        children.push_back(child);
    }
    return children;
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
    for (const auto& [seq, queued] : mirror_.queue()) {
        if (queued->request.request == ActionKind::Spawn) {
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
    const SceneObject* origin = info(serial).origin;
    if (origin == nullptr || index >= origin->components.size()) {
        return {};
    }
    return withChanges(origin->components[index], object(serial).component(index));
}

std::vector<PendingRequest> Moment::pending() const {
    const bool alarmsTicked = position_.frame == 0 || span().phase >= Phase::Alarm || atFrameEnd();
    std::vector<PendingRequest> requests;
    for (const auto& [seq, queued] : mirror_.queue()) {
        PendingRequest& request = requests.emplace_back(*queued);
        const ObjectState& target = object(request.request.object);
        for (const Alarm& alarm : target.alarms) {
            if (alarm.request == seq) {
                request.dueFrame = position_.frame + alarm.framesLeft - (alarmsTicked ? 0 : 1);
                request.waiting = !target.status.combined;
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
            addToStep(slice, step);
        }
        lastStep_ = std::move(step);
    }
    return *lastStep_;
}

std::vector<StepChanges::Property> Moment::changedProperties(Serial serial) const {
    const ObjectState& now = object(serial);
    Transform before = transform(serial);
    std::map<std::uint16_t, const ComponentState*> components;
    for (const FrameSlice& slice : history_.between(since_, position_)) {
        slice.moves.forEach([&](const Move& move) {
            if (move.object == serial && !move.initial) {
                move.applyTo(before);
            }
        });
        for (const Change& change : slice.changes) {
            const auto* component = std::get_if<change::Component>(&change.what);
            if (change.object == serial && component != nullptr && !component->initial) {
                components.emplace(component->index, component->from.get());
            }
        }
    }
    std::vector<StepChanges::Property> properties;
    for (const auto& [name, member] :
         {std::pair{"position", &Transform::position}, std::pair{"rotation", &Transform::rotation},
          std::pair{"scale", &Transform::scale}}) {
        if (before.*member != transform(serial).*member) {
            properties.push_back({serial, -1, false, name, widen(before.*member)});
        }
    }
    for (const auto& [index, from] : components) {
        for (PropertyChange& change : propertyChanges(history_, serial, index, from, &now.component(index))) {
            properties.push_back({serial, index, change.isField, std::move(change.name), std::move(change.before)});
        }
    }
    return properties;
}

} // namespace fw
