// How an `Action`, which names its objects by id, becomes a request.

#include "core/base/text.h"
#include "core/world/requests.h"

namespace fw::runtime {

/// None, after a warning, if it names nothing alive or pending.
std::optional<ObjectHandle> Requests::resolveId(const Action& action, const ObjectId& id, ObjectHandle self,
                                                ObjectHandle other) {
    const ObjectHandle found = id.empty() ? self : id == "$other" ? other : catalog_.lookUp(id, self, IdSource::Scene);
    if (tree_.existence(found) != Existence::Gone) {
        return found;
    }
    if (reporter_.hasRecipient()) {
        const std::string start = std::string(nameOf(action.kind)) + " does nothing: ";
        if (found) {
            reporter_.hazard("stale-handle", start + "it names " + catalog_.describeDestroyed(found), found);
        } else {
            reporter_.warn(
                "no-such-object",
                start + (id.empty() ? "it has no target" : inQuotes(id) + " names no object that is alive or pending"));
        }
    }
    return std::nullopt;
}

/// An event's receiver is outside the sender's spawned instance, so it needs whole ids.
void Requests::completeIds(Value& value, ObjectHandle self) const {
    if (auto* object = value.as<ObjectRef>()) {
        const ObjectHandle found = catalog_.resolve(object->id, self, IdSource::Scene);
        object->id = found ? catalog_.idOf(found) : object->id;
    } else if (auto* list = value.as<ValueList>()) {
        for (Value& item : *list) {
            completeIds(item, self);
        }
    } else if (auto* fields = value.as<Fields>()) {
        for (Field& field : *fields) {
            completeIds(field.value, self);
        }
    }
}

Fields Requests::withWholeIds(const Fields& properties, ObjectHandle self) const {
    Value whole(properties);
    completeIds(whole, self);
    return std::move(*whole.as<Fields>());
}

/// Null after a warning. `use` is as for `HandleChecks::require`.
ComponentHandle Requests::findNamedComponent(ObjectHandle target, const ComponentRef& reference, std::string_view use) {
    const Object* object = handles_.require(target, use);
    if (object == nullptr) {
        return {};
    }
    const int* number = std::get_if<int>(&reference);
    const std::string* id = std::get_if<std::string>(&reference);
    std::optional<std::uint16_t> index;
    if (id != nullptr) {
        index = catalog_.componentWithId(tree_[target.slot].identity, *id);
    } else if (*number >= 0 && *number < object->componentCount()) {
        index = static_cast<std::uint16_t>(*number);
    }
    if (index) {
        return {target, *index};
    }
    reporter_.warn("no-such-component",
                   catalog_.quote(target) + " has no component " +
                       (id != nullptr ? inQuotes(*id) : std::to_string(*number)),
                   target);
    return {};
}

void Requests::perform(const Action& action, ObjectHandle self, ObjectHandle other) {
    const bool isSpawn = action.kind == ActionKind::Spawn;
    const bool hasParent = (isSpawn || action.kind == ActionKind::SetParent) && !action.parent.empty();
    const bool hasTarget = !isSpawn && action.kind != ActionKind::LoadScene;
    const auto target = hasTarget ? resolveId(action, action.target, self, other) : ObjectHandle{};
    const auto parent = target && hasParent ? resolveId(action, action.parent, self, other) : ObjectHandle{};
    if (!target || !parent) {
        return;
    }
    switch (action.kind) {
    case ActionKind::Enable:
    case ActionKind::Disable:
        return setEnabled(*target, action.kind == ActionKind::Enable);
    case ActionKind::Toggle:
        return toggle(*target);
    case ActionKind::Spawn:
        spawn(action.prefab, {*parent, action.position, action.enabled, action.rotation, action.scale,
                              withWholeIds(action.properties, self)});
        return;
    case ActionKind::Remove:
        return remove(*target, action.keepChildren);
    case ActionKind::RemoveNow:
        return removeNow(*target);
    case ActionKind::RemoveComponent:
        if (const ComponentHandle component = findNamedComponent(*target, action.component, "remove a component of")) {
            removeComponent(component);
        }
        return;
    case ActionKind::SetParent:
        return setParent(*target, *parent);
    case ActionKind::Send: {
        if (action.event.empty()) {
            return reporter_.warn("missing-argument", R"(send does nothing: it needs an "event")");
        }
        Value value = action.value;
        completeIds(value, self);
        return send(*target, action.event, std::move(value));
    }
    case ActionKind::SetAlarm:
        return setAlarm(*target, action.slot, action.frames);
    case ActionKind::Move:
        if (!action.position) {
            return reporter_.warn("missing-argument", R"(move does nothing: it needs a "position")");
        }
        return move(*target, *action.position);
    case ActionKind::Set:
        return set(*target, action, withWholeIds(action.properties, self));
    case ActionKind::LoadScene:
        return loadScene(action.scene.empty() ? std::nullopt : std::optional(action.scene));
    }
}

} // namespace fw::runtime
