#include "core/world/write_log.h"

#include "core/run/values.h"
#include "core/scene/script_data.h"
#include "core/world/component_state.h"
#include "core/world/engine_profile.h"

namespace fw::runtime {
namespace {

Value propertyIn(const Fields& changed, const PropertyInfo& property, const ComponentData& authored) {
    const Value* given = findField(authored.properties, property.name);
    const Value* value = findField(changed, property.name);
    return value != nullptr                                     ? *value
           : given != nullptr && given->as<Opaque>() == nullptr ? *given
                                                                : property.defaultValue;
}

Value fieldIn(const Fields& fields, std::string_view name) {
    const Value* value = findField(fields, name);
    return value != nullptr ? *value : Value();
}

/// Visits the names that have other values in the two, or are in only one.
template <class Visit>
void forEachDiffering(const Fields& left, const Fields& right, Visit visit) {
    for (const Field& field : right) {
        if (const Value* old = findField(left, field.name); old == nullptr || !sameValue(*old, field.value)) {
            visit(field.name);
        }
    }
    for (const Field& field : left) {
        if (findField(right, field.name) == nullptr) {
            visit(field.name);
        }
    }
}

/// What writes values in that phase when no callback is running.
std::string enginePartIn(Phase phase) {
    switch (phase) {
    case Phase::Between:
        return "an edit from outside";
    case Phase::Collision:
        return "a put-back";
    case Phase::Delete:
        return "the removal of its parent";
    default:
        return std::string(nameOf(phase));
    }
}

} // namespace

void WriteLog::introduce(Slot slot, Identity identity, const SceneObject& origin) {
    objects_.resize(std::max<std::size_t>(objects_.size(), slot + 1));
    ObjectLog& log = objects_[slot];
    for (Ring& ring : log.transform) {
        moves_.release(ring);
    }
    if (const auto components = std::move(log.components)) {
        for (auto& [index, component] : *components) {
            for (auto& [name, ring] : component.rings) {
                values_.release(ring);
            }
        }
    }
    auto& origins = origins_[identity.spawnNumber != 0 ? 1 : 0];
    origins.resize(std::max<std::size_t>(origins.size(), identity.origin + 1));
    origins[identity.origin] = &origin;
}

void WriteLog::lookedAt(Slot slot, const WriteStamp& stamp, const ComponentType& type, const ComponentData& authored,
                        const note::ComponentValues& values, std::string_view property) {
    auto& components = objects_[slot].components;
    if ((!components && values.changed.empty() && values.fields.empty() && property.empty()) ||
        type.name == scriptType) {
        return;
    }
    if (!components) {
        components = std::make_unique<std::map<std::uint16_t, ComponentLog>>();
    }
    ComponentLog& log = (*components)[values.index];
    const auto writeProperty = [&](std::string_view name) {
        const PropertyInfo& info = *type.findProperty(name);
        values_.push(log.rings[{ValueAddress::Kind::Property, info.name}]) = {
            stamp, propertyIn(log.changed, info, authored), propertyIn(values.changed, info, authored)};
    };
    if (!values.initial) {
        forEachDiffering(log.changed, values.changed, [&](const std::string& name) {
            if (name != property) {
                writeProperty(name);
            }
        });
        forEachDiffering(log.fields, values.fields, [&](const std::string& name) {
            values_.push(log.rings[{ValueAddress::Kind::Field, name}]) = {stamp, fieldIn(log.fields, name),
                                                                          fieldIn(values.fields, name)};
        });
    }
    if (!property.empty()) {
        writeProperty(property);
    }
    log.changed = values.changed;
    log.fields = values.fields;
}

std::optional<ValueWrites> WriteLog::writesOf(const Object& object, const ComponentData* authored,
                                              const ValueAddress& value) const {
    const ObjectLog& objectLog = objects_[ObjectAccess::slot(object)];
    const std::string& name = value.path.front();
    const auto narrowed = [&](const Value& whole) { return valueAt(whole, std::span(value.path).subspan(1)); };
    std::vector<FoundWrite> found;
    Value now;
    if (value.kind == ValueAddress::Kind::Transform) {
        now = transformPart(object.transform(), name);
        moves_.forEach(objectLog.transform[name == "position"   ? 0
                                           : name == "rotation" ? 1
                                                                : 2],
                       [&](const auto& it) {
                           found.push_back({it.stamp, value.path, narrowed(widen(it.from)), narrowed(widen(it.to))});
                       });
    } else if (authored == nullptr) {
        return std::nullopt;
    } else {
        const bool logged = objectLog.components && objectLog.components->contains(value.component);
        const ComponentLog log = logged ? objectLog.components->at(value.component) : ComponentLog();
        const PropertyInfo* property = object.componentType(value.component).findProperty(name);
        now = value.kind == ValueAddress::Kind::Property && property != nullptr
                  ? propertyIn(log.changed, *property, *authored)
                  : fieldIn(log.fields, name);
        if (const auto ring = log.rings.find({value.kind, name}); ring != log.rings.end()) {
            values_.forEach(ring->second, [&](const auto& it) {
                found.push_back({it.stamp, value.path, narrowed(it.from), narrowed(it.to)});
            });
        }
    }
    return answer(value.path, narrowed(now).value_or(Value()), std::move(found));
}

ValueWrites WriteLog::answer(const ValuePath& path, Value now, std::vector<FoundWrite> found) const {
    std::ranges::sort(found, std::greater(), [](const FoundWrite& it) { return it.stamp.order; });
    // Where a table was too large to keep, the write before or after may tell what the value was.
    for (std::size_t index = 0; index < found.size(); ++index) {
        FoundWrite& write = found[index];
        const FoundWrite* next = index > 0 ? &found[index - 1] : nullptr;
        if (!write.to && write.path == path && (next == nullptr || next->path == path)) {
            write.to = next != nullptr ? next->from : now;
        }
    }
    found.resize(std::min(found.size(), ValueWrites::most));
    ValueWrites writes{std::move(now), {}, {}};
    for (FoundWrite& write : found) {
        writes.writes.push_back(describe(std::move(write)));
    }
    return writes;
}

ValueWrite WriteLog::describe(FoundWrite found) const {
    const WriteStamp& stamp = found.stamp;
    ValueWrite write;
    write.path = std::move(found.path);
    write.from = std::move(found.from);
    write.to = std::move(found.to);
    write.through = std::move(found.through);
    write.frame = stamp.frame;
    write.time = {stamp.span, stamp.before};
    write.phase = idOf(stamp.phase);
    if (stamp.by == WriteStamp::By::Engine) {
        write.enginePart = enginePartIn(stamp.phase);
        return write;
    }
    const SceneObject& origin = *origins_[stamp.writer.spawnNumber != 0 ? 1 : 0][stamp.writer.origin];
    write.object = catalog_.idOf(stamp.writer);
    write.objectName = displayName(write.object, origin.name);
    write.components = origin.components;
    write.component = stamp.component;
    if (stamp.by != WriteStamp::By::TopLevel) {
        write.callback = stamp.by == WriteStamp::By::Task ? taskCallback : idOf(stamp.callback);
    }
    write.source = stamp.source != nullptr ? *stamp.source : Source();
    return write;
}

} // namespace fw::runtime
