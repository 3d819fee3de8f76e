// Requests as data: what rules and recordings ask for.

#include "core/base/text.h"
#include "core/world/runtime.h"

namespace fw {
namespace {

/// None, after a warning, if it names nothing alive or pending.
std::optional<ObjectHandle> resolveId(Runtime& it, const Action& action, const ObjectId& id, ObjectHandle self,
                                      ObjectHandle other) {
    const ObjectHandle found = id.empty()       ? self
                               : id == "$other" ? other
                                                : it.catalog.lookUp(id, self, runtime::IdSource::Scene);
    if (it.tree.existence(found) != runtime::Existence::Gone) {
        return found;
    }
    if (it.reporter.hasListeners()) {
        const std::string start = std::string(nameOf(action.kind)) + " does nothing: ";
        if (found) {
            it.reporter.hazard("stale-handle", start + "it names " + it.catalog.obituary(found), found);
        } else {
            it.reporter.warn(
                "no-such-object",
                start + (id.empty() ? "it has no target" : inQuotes(id) + " names no object that is alive or pending"));
        }
    }
    return std::nullopt;
}

/// An event's receiver is outside the sender's spawned instance, so it needs whole ids.
void completeIds(const World& world, Value& value, ObjectHandle self) {
    if (auto* object = value.as<ObjectRef>()) {
        const ObjectHandle found = world.resolve(*object, self);
        object->id = found ? world.idOf(found) : object->id;
    } else if (auto* list = value.as<ValueList>()) {
        for (Value& item : *list) {
            completeIds(world, item, self);
        }
    } else if (auto* fields = value.as<Fields>()) {
        for (Field& field : *fields) {
            completeIds(world, field.value, self);
        }
    }
}

void removeNamedComponent(Runtime& it, ObjectHandle target, const ComponentRef& reference) {
    const Object* object = it.stage.require(target, "remove a component of");
    if (object == nullptr) {
        return;
    }
    const int* number = std::get_if<int>(&reference);
    const std::string* id = std::get_if<std::string>(&reference);
    std::optional<std::uint16_t> index;
    if (id != nullptr) {
        index = it.catalog.componentWithId(it.tree[target.slot].identity, *id);
    } else if (*number >= 0 && *number < object->componentCount()) {
        index = static_cast<std::uint16_t>(*number);
    }
    if (index) {
        it.world.removeComponent({target, *index});
    } else {
        it.reporter.warn("no-such-component",
                         it.reporter.quotedId(target) + " has no component " +
                             (id != nullptr ? inQuotes(*id) : std::to_string(*number)),
                         target);
    }
}

} // namespace

void Stage::perform(const Action& action, ObjectHandle self, ObjectHandle other) {
    World& world = runtime_.world;
    const bool isSpawn = action.kind == ActionKind::Spawn;
    const bool hasParent = (isSpawn || action.kind == ActionKind::SetParent) && !action.parent.empty();
    const auto target = isSpawn ? ObjectHandle{} : resolveId(runtime_, action, action.target, self, other);
    const auto parent = target && hasParent ? resolveId(runtime_, action, action.parent, self, other) : ObjectHandle{};
    if (!target || !parent) {
        return;
    }
    switch (action.kind) {
    case ActionKind::Enable:
    case ActionKind::Disable:
        return world.setEnabled(*target, action.kind == ActionKind::Enable);
    case ActionKind::Toggle:
        return world.toggle(*target);
    case ActionKind::Spawn:
        world.spawn(action.prefab, {*parent, action.position, action.enabled});
        return;
    case ActionKind::Remove:
        return world.remove(*target, action.keepChildren);
    case ActionKind::RemoveNow:
        return world.removeNow(*target);
    case ActionKind::RemoveComponent:
        return removeNamedComponent(runtime_, *target, action.component);
    case ActionKind::SetParent:
        return world.setParent(*target, *parent);
    case ActionKind::Send: {
        if (action.event.empty()) {
            return runtime_.reporter.warn("missing-argument", R"(send does nothing: it needs an "event")");
        }
        Value value = action.value;
        completeIds(world, value, self);
        return world.send(*target, action.event, std::move(value));
    }
    case ActionKind::SetAlarm:
        return world.setAlarm(*target, action.slot, action.frames);
    case ActionKind::Move:
        if (!action.position) {
            return runtime_.reporter.warn("missing-argument", R"(move does nothing: it needs a "position")");
        }
        return world.move(*target, *action.position);
    }
}

} // namespace fw
