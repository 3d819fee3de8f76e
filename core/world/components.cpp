// Reaching a world's components through handles.

#include "core/base/text.h"
#include "core/world/runtime.h"

namespace fw {
namespace {

using detail::ObjectAccess;

Result<const PropertyInfo*> describedProperty(const ComponentType& type, std::string_view name) {
    if (const PropertyInfo* info = type.findProperty(name)) {
        return info;
    }
    std::vector<std::string_view> known;
    known.reserve(type.properties.size());
    for (const PropertyInfo& info : type.properties) {
        known.emplace_back(info.name);
    }
    return failure(type.name + " has no property " + inQuotes(name) + didYouMean(name, known));
}

/// Null if it is stale. A component may still use itself after it has been removed, until its callback returns.
const ComponentType* usableType(const Runtime& it, ComponentHandle handle) {
    if (const ComponentType* type = it.world.typeOf(handle)) {
        return type;
    }
    const Object* object = it.tree.find(handle.object);
    return object != nullptr && it.caller.isRunning(handle) ? &object->componentType(handle.index) : nullptr;
}

/// Whether the running `delete` has passed the component, which would by now have had `destroy` if it defined that.
bool isPastItsDestroy(const Runtime& it, ComponentHandle handle) {
    if (!it.tree[handle.object.slot].doomed) {
        return false;
    }
    const ComponentHandle turn = it.caller.outermost();
    return turn && (turn.object != handle.object || turn.index > handle.index);
}

} // namespace

ComponentHandle World::currentComponent() const {
    return runtime_->caller.running();
}

ComponentHandle World::findComponent(ObjectHandle handle, std::string_view idOrType) const {
    const Object* object = find(handle);
    if (object == nullptr) {
        return {};
    }
    if (const auto index = runtime_->catalog.componentWithId(runtime_->tree[handle.slot].identity, idOrType);
        index && !runtime::isRemoved(*object, *index)) {
        return {handle, *index};
    }
    for (std::uint16_t index = 0; index < object->componentCount(); ++index) {
        if (!runtime::isRemoved(*object, index) && object->componentType(index).name == idOrType) {
            return {handle, index};
        }
    }
    return {};
}

const ComponentType* World::typeOf(ComponentHandle handle) const {
    const Object* object = find(handle.object);
    const bool current =
        object != nullptr && handle.index < object->componentCount() && !runtime::isRemoved(*object, handle.index);
    return current ? &object->componentType(handle.index) : nullptr;
}

bool World::isActiveAndInitialized(ComponentHandle handle) const {
    return typeOf(handle) != nullptr && isEnabled(handle.object) &&
           runtime::stateOf(*find(handle.object), handle.index) == detail::ComponentState::Live;
}

void* World::findComponent(ComponentHandle handle, const std::type_info& type) {
    const ComponentType* actual = typeOf(handle);
    if (actual == nullptr || *actual->ops.identity != type) {
        return nullptr;
    }
    const Object& object = *find(handle.object);
    runtime_->stage.requireComponent(handle, "use");
    runtime_->tracer.touchLater(object, handle.index);
    return ObjectAccess::component(object, handle.index);
}

Result<Value> World::property(ComponentHandle handle, std::string_view name) {
    const ComponentType* type = usableType(*runtime_, handle);
    const auto info = type != nullptr ? describedProperty(*type, name) : failure("the component is gone");
    if (!info) {
        return info.error();
    }
    return (*info)->get(ObjectAccess::component(*find(handle.object), handle.index));
}

Result<void> World::setProperty(ComponentHandle handle, std::string_view name, const Value& value) {
    const ComponentType* type = usableType(*runtime_, handle);
    const auto info = type != nullptr ? describedProperty(*type, name) : failure("the component is gone");
    if (!info) {
        return info.error();
    }
    const auto refuse = [&](const std::string& cause) { return failure(type->name + "." + (*info)->name + cause); };
    if ((*info)->fixed) {
        return refuse(" cannot be changed in a running world");
    }
    if (const auto valid = (*info)->validate(value); !valid) {
        return refuse(": " + valid.error().message);
    }
    const Object& object = *find(handle.object);
    (*info)->set(ObjectAccess::component(object, handle.index), value);
    runtime_->tracer.touch(object, handle.index);
    return {};
}

const ComponentType* Stage::requireComponent(ComponentHandle handle, std::string_view use) {
    const ComponentType* type = usableType(runtime_, handle);
    if (type == nullptr) {
        explainStale(handle, use);
        return nullptr;
    }
    const Object& object = *runtime_.tree.find(handle.object);
    if (runtime::stateOf(object, handle.index) == detail::ComponentState::Created && runtime_.caller.inCallback() &&
        runtime::implements(object, handle.index, Callback::Init) && runtime_.reporter.hasListeners()) {
        hazard("before-init",
               "the " + type->name + " of " + runtime_.reporter.quotedId(handle.object) +
                   " is used before its init, which comes later in scene order",
               handle.object);
    }
    if (isPastItsDestroy(runtime_, handle) && type->ops.implemented.has(Callback::Destroy)) {
        hazard("after-destroy",
               "the " + type->name + " of " + runtime_.reporter.quotedId(handle.object) +
                   " is used after its turn to be destroyed, which comes earlier in scene order",
               handle.object);
    }
    return type;
}

void Stage::explainStale(ComponentHandle handle, std::string_view use) {
    const Object* object = require(handle.object, std::string(use) + " a component of");
    if (object == nullptr) {
        return;
    }
    const std::string owner = runtime_.reporter.quotedId(handle.object);
    if (handle.index >= object->componentCount()) {
        runtime_.reporter.warn("no-such-component", owner + " has no component " + std::to_string(handle.index),
                               handle.object);
    } else {
        hazard("after-destroy",
               "cannot " + std::string(use) + " the " + object->componentType(handle.index).name + " of " + owner +
                   ": it is already destroyed",
               handle.object);
    }
}

} // namespace fw
