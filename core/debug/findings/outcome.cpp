#include "core/debug/findings/outcome.h"

#include "core/debug/history/component_state.h"
#include "core/scene/references.h"
#include "core/scene/script_data.h"

#include <algorithm>

namespace fw {
namespace {

bool refersToASpawn(const Value& value) {
    const auto* object = value.as<ObjectRef>();
    const auto* list = value.as<ValueList>();
    const auto* fields = value.as<Fields>();
    return (object != nullptr && !prefabOfSpawnedId(object->id).empty()) ||
           (list != nullptr && std::ranges::any_of(*list, refersToASpawn)) ||
           (fields != nullptr && std::ranges::any_of(*fields, refersToASpawn, &Field::value));
}

/// One spawn number may mean another object in each run.
bool sameComponents(const ObjectState& left, const ObjectState& right) {
    for (std::size_t index = 0;
         index < std::max({left.components.size(), right.components.size(), left.fields.size(), right.fields.size()});
         ++index) {
        const ComponentState& a = left.component(index);
        const ComponentState& b = right.component(index);
        if (a.removed != b.removed || a.failed != b.failed || !sameFields(a.changed, b.changed) ||
            !sameFields(left.fieldsOf(index), right.fieldsOf(index)) ||
            std::ranges::any_of(left.fieldsOf(index), refersToASpawn, &Field::value)) {
            return false;
        }
    }
    return true;
}

} // namespace

Outcome::Outcome(const History& history, const WorldState& state) : history_(history), state_(state) {
    for (const auto& [seq, queued] : state.queue()) {
        if (const RequestRecord& send = queued->request; send.request == RequestRole::Send) {
            events_[send.object].push_back(send.value.empty() ? Value(send.event) : Fields{{send.event, send.value}});
        } else if (send.request == RequestRole::LoadScene) {
            const Scene* running = history.sceneIn(history.lastFrame());
            const bool restarts = send.scene.empty() || (running != nullptr && send.scene == running->pathInProject);
            nextScene_ = restarts ? "the same again" : send.scene;
        }
    }
    findVectorFields();
}

void Outcome::findVectorFields() {
    history_.frame(history_.lastFrame()).fields.all().forEach([this](const FieldChange& change) {
        if (change.kind == FieldChange::Kind::Number) {
            return;
        }
        const auto [from, to] = change.sides();
        for (const Field& field : to) {
            const auto* now = vectorIn(field.value) ? field.value.as<ValueList>() : nullptr;
            const Value* old = now != nullptr ? findField(from, field.name) : nullptr;
            const auto* before = old != nullptr ? old->as<ValueList>() : nullptr;
            if (before != nullptr && *before != *now && std::ranges::is_permutation(*before, *now)) {
                vectorFields_.emplace(change.object, change.component, field.name);
            }
        }
    });
}

std::optional<Vec3> Outcome::placeOfSpawn(std::string_view id) const {
    const Serial root = history_.find(ownerOfId(id));
    if (prefabOfSpawnedId(id).empty() || !exists(root)) {
        return std::nullopt;
    }
    Vec4 place(transform(root).position, 1);
    for (Serial above = object(root).parent; above != noObject; above = object(above).parent) {
        place = toMatrix(transform(above)) * place;
    }
    return place;
}

bool Outcome::isIdentical(Serial object, const Outcome& other, Serial otherObject) const {
    const ObjectState& a = state_.object(object);
    const ObjectState& b = other.object(otherObject);
    const auto flags = [](const Status& it) {
        return std::tuple(it.life, it.ownFlag, it.combined, it.marked, it.requested);
    };
    return transform(object) == other.transform(otherObject) && flags(a.status) == flags(b.status) &&
           a.alarms.empty() && b.alarms.empty() && history_.info(a.parent).id == other.history_.info(b.parent).id &&
           sameComponents(a, b) && !events_.contains(object) && !other.events_.contains(otherObject);
}

Fields Outcome::valuesOf(Serial object) const {
    const ObjectState& state = state_.object(object);
    const Status& status = state.status;
    // Within one spawn, the parent is the same wherever that spawn is.
    const ObjectId& parent = history_.info(state.parent).id;
    const bool ofOneSpawn =
        !prefabOfSpawnedId(parent).empty() && ownerOfId(parent) == ownerOfId(history_.info(object).id);
    Fields values{{"marked", status.marked},
                  {"enabled", status.combined},
                  {"selfEnabled", status.ownFlag},
                  {std::string(requestedFlagName), status.requested.value_or(status.ownFlag)},
                  {"parent", ofOneSpawn ? Value(parent) : Value(ObjectRef{parent})},
                  {"position", widen(transform(object).position)},
                  {"rotation", widen(transform(object).rotation)},
                  {"scale", widen(transform(object).scale)}};
    addComponents(object, values);
    for (const Alarm& alarm : state.alarms) {
        values.push_back({"alarm " + std::to_string(alarm.slot), alarm.framesLeft});
    }
    const auto events = events_.find(object);
    values.push_back({"queued events", events == events_.end() ? ValueList() : events->second});
    return values;
}

void Outcome::addComponents(Serial object, Fields& values) const {
    const SceneObject& origin = *history_.info(object).origin;
    for (std::size_t index = 0; index < origin.components.size(); ++index) {
        const ComponentData& data = origin.components[index];
        const auto sameType = [&](const ComponentData& it) { return it.type == data.type; };
        const bool several = std::count_if(origin.components.begin(), origin.components.end(), sameType) > 1;
        const std::string prefix = data.type + (several ? "[" + std::to_string(index) + "]" : "");
        const ComponentState& component = state_.object(object).component(index);
        values.push_back({prefix + " removed", component.removed});
        values.push_back({prefix + " stopped by an error", component.failed});
        if (component.removed) {
            continue;
        }
        for (Field& property : propertiesOf(history_.profile(), data, component.changed)) {
            values.push_back({prefix + "." + property.name, std::move(property.value)});
        }
        for (const Field& field : state_.object(object).fieldsOf(index)) {
            const auto vector =
                vectorFields_.contains({object, index, field.name}) ? vectorIn(field.value) : std::nullopt;
            values.push_back({prefix + "." + field.name, vector ? Value(*vector) : field.value});
        }
    }
}

} // namespace fw
