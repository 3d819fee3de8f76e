#include "serialization/trace/trace_objects.h"

#include "core/base/limits.h"
#include "core/run/values.h"
#include "serialization/trace/field_patch.h"
#include "serialization/trace/trace_fields.h"
#include "serialization/trace/value_changes.h"
#include "serialization/trace/value_json.h"
#include <utility>

namespace fw {
namespace {

/// A history tells a property by how it differs from the definition, so one that is given again must not change.
void keepFirstValues(const SceneObject& first, SceneObject& again) {
    for (std::size_t index = 0; index < std::min(first.components.size(), again.components.size()); ++index) {
        if (first.components[index].type == again.components[index].type) {
            for (const Field& property : first.components[index].properties) {
                setField(again.components[index].properties, property.name, property.value);
            }
        }
    }
}

} // namespace

Serial TraceObjects::serialOf(std::string_view id, bool anew) {
    if (id.empty()) {
        return noObject;
    }
    if (objects_[lastNamed_].introduction.id != id || objects_[lastNamed_].lostItsId) {
        const auto known = serials_.find(id);
        lastNamed_ = known != serials_.end() ? known->second : noObject;
    }
    if (lastNamed_ == noObject || (anew && objects_[lastNamed_].stage == Stage::Destroyed)) {
        const Serial earlier = std::exchange(lastNamed_, static_cast<Serial>(objects_.size()));
        Known& added = objects_.emplace_back(Known{{lastNamed_, ObjectId(id), std::string(id)}});
        if (earlier != noObject) {
            objects_[earlier].lostItsId = true;
            added.earlierUses = objects_[earlier].earlierUses + 1;
            serials_.emplace(earlierIds_.emplace_back(earlierId(id, added.earlierUses)), earlier);
        }
        serials_[added.introduction.id] = lastNamed_;
        observer_.introduce(added.introduction);
    }
    return lastNamed_;
}

std::optional<std::uint16_t> TraceObjects::componentIndex(Serial serial, const JsonNode& field) {
    constexpr std::size_t mostUndeclared = 100;
    const auto& origin = objects_[serial].introduction.origin;
    const std::size_t count = std::max(mostUndeclared, origin ? origin->components.size() : 0);
    const auto index = read_.integer(field, static_cast<std::int64_t>(count) - 1);
    return index ? std::optional(static_cast<std::uint16_t>(*index)) : std::nullopt;
}

bool TraceObjects::readTransform(const JsonNode& values, Transform& transform) {
    const auto position = read_.point(values["position"]);
    const auto rotation = read_.point(values["rotation"]);
    const auto scale = read_.point(values["scale"], 1);
    transform = {position.value_or(transform.position), rotation.value_or(transform.rotation),
                 scale.value_or(transform.scale)};
    return position || rotation || scale;
}

SceneObject TraceObjects::definitionFrom(const JsonNode& node) {
    SceneObject object;
    object.id = traceWord(node["object"]);
    object.name = traceWord(node["name"]);
    object.parent = traceWord(node["parent"]);
    Transform transform;
    readTransform(node["values"], transform);
    object.transform = {widen(transform.position), widen(transform.rotation), widen(transform.scale)};
    for (const JsonNode& component : node["components"]) {
        if (object.components.size() < limits::componentsPerObject) {
            object.components.push_back({traceWord(component["type"]),
                                         traceWord(component["id"]),
                                         traceFieldsFrom(component["values"]),
                                         {},
                                         read_.flag(component["disabled"]).value_or(false)});
        }
    }
    for (const JsonNode& tag : node["tags"]) {
        object.tags.push_back(traceWord(tag));
    }
    object.persistent = read_.flag(node["persistent"]).value_or(false);
    return object;
}

void TraceObjects::readObject(const JsonNode& line) {
    const Serial serial = serialOf(traceWord(line["object"]), true);
    if (serial == noObject) {
        read_.warn("skipped this line: it has no \"object\"");
        return;
    }
    Known& known = objects_[serial];
    Introduction& introduction = known.introduction;
    SceneObject definition = definitionFrom(line);
    if (introduction.origin && known.stage == Stage::Alive) {
        keepFirstValues(*introduction.origin, definition);
    }
    introduction.origin = std::make_shared<const SceneObject>(std::move(definition));
    introduction.name = displayName(introduction.id, introduction.origin->name);
    introduction.prefab = traceWord(line["prefab"]);
    introduction.enabled = read_.flag(line["selfEnabled"]).value_or(true);
    introduction.canvas = read_.flag(line["canvas"]).value_or(introduction.canvas);
    if (line["values"]["position"] && !introduction.transform) {
        const SceneTransform& given = introduction.origin->transform;
        introduction.transform = known.transform = {given.position, given.rotation, given.scale};
    }
    observer_.introduce(introduction);
}

void TraceObjects::readValues(const JsonNode& line, Serial serial, Seq before, Seq by) {
    if (line["component"]) {
        readComponentValues(line, serial, before, by);
        return;
    }
    Known& known = objects_[serial];
    if (readTransform(line["values"], known.transform)) {
        if (!known.introduction.transform) {
            known.introduction.transform = known.transform;
            observer_.introduce(known.introduction);
        }
        observer_.moved(before, serial, known.transform, allParts, by);
    }
    for (const JsonNode& value : line["values"]) {
        if (auto sketch = value.key.starts_with("drawn[") ? sketchFrom(traceValueFrom(value)) : std::nullopt) {
            observer_.note({before, serial, note::Sketched{std::make_shared<const Sketch>(std::move(*sketch))}});
        }
    }
}

bool TraceObjects::readFieldChanges(const JsonNode& line, Serial serial, note::ComponentValues& values, Seq before) {
    const JsonNode& given = line["fields"];
    if (!given.isObject() || line["values"] || line["allFields"] || line["initial"] ||
        observer_.detail() == Detail::Everything) {
        return false;
    }
    for (const JsonNode& field : given) {
        const bool isName =
            !field.key.empty() && std::ranges::none_of(field.key, [](char it) { return it == '/' || it == '~'; });
        if (!isName || field.isNull() || findField(values.fields, field.key) == nullptr) {
            return false;
        }
    }
    for (const JsonNode& field : given) {
        Value value = traceValueFrom(field);
        observer_.fieldSet(before, serial, values.index, field.key, value);
        setField(values.fields, field.key, std::move(value));
    }
    return true;
}

void TraceObjects::readComponentValues(const JsonNode& line, Serial serial, Seq before, Seq by) {
    const auto index = componentIndex(serial, line["component"]);
    if (!index) {
        return;
    }
    Known& known = objects_[serial];
    auto& origin = known.introduction.origin;
    if (!origin || *index >= origin->components.size() ||
        (origin->components[*index].type.empty() && line["type"].isString() && !line["type"].text.empty())) {
        SceneObject extended = origin ? *origin : SceneObject();
        extended.components.resize(std::max<std::size_t>(extended.components.size(), *index + 1U));
        extended.components[*index].type = traceWord(line["type"]);
        origin = std::make_shared<const SceneObject>(std::move(extended));
        observer_.introduce(known.introduction);
    }
    const Fields& authored = origin->components[*index].properties;
    known.components.resize(std::max<std::size_t>(known.components.size(), *index + 1U));
    note::ComponentValues& values = known.components[*index];
    values.index = *index;
    if (by != noSeq && readFieldChanges(line, serial, values, before)) {
        return;
    }

    const Fields given = traceFieldsFrom(line["values"]);
    Fields changed;
    for (const Field& property : authored) {
        const Value* now = findField(given, property.name);
        now = now != nullptr ? now : findField(values.changed, property.name);
        if (now != nullptr && !sameValue(*now, property.value)) {
            changed.push_back({property.name, *now});
        }
    }
    values.changed = std::move(changed);
    if (line["allFields"]) {
        values.fields = traceFieldsFrom(line["allFields"]);
    }
    applyPatch(values.fields, traceFieldsFrom(line["fields"]));
    for (const Field& field : given) { // What the object did not declare as a property is a field.
        if (findField(authored, field.name) == nullptr) {
            setField(values.fields, field.name, field.value);
        }
    }
    std::erase_if(values.fields, [](const Field& it) { return it.value.empty(); });
    values.by = by;
    values.initial = read_.flag(line["initial"]).value_or(false);
    observer_.note({before, serial, values});
}

} // namespace fw
