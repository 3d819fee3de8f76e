// Reaching a world's components through handles.

#include "core/world/property_changes.h"
#include "core/world/runtime.h"

namespace fw {

using detail::ObjectAccess;

ComponentHandle World::currentComponent() const {
    return runtime_->stack_.running();
}

ComponentHandle World::findComponent(ObjectHandle handle, std::string_view idOrType) const {
    const Object* object = find(handle);
    if (object == nullptr) {
        return {};
    }
    if (const auto index = runtime_->catalog_.componentWithId(runtime_->tree_[handle.slot].identity, idOrType);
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
    return runtime_->handles_.typeOf(handle);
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
    runtime_->handles_.requireComponent(handle, "use");
    runtime_->tracer_.touchLater(object, handle.index);
    return ObjectAccess::component(object, handle.index);
}

Result<Value> World::property(ComponentHandle handle, std::string_view name) {
    const ComponentType* type = runtime_->handles_.usableType(handle);
    const auto info = type != nullptr ? findPropertyOf(*type, name) : failure("the component is gone");
    if (!info) {
        return info.error();
    }
    return runtime_->services_.forCaller((*info)->get(ObjectAccess::component(*find(handle.object), handle.index)));
}

Result<void> World::setProperty(ComponentHandle handle, std::string_view name, const Value& value) {
    const ComponentType* type = runtime_->handles_.usableType(handle);
    const auto info = type != nullptr ? checkPropertyChange(*type, name, value) : failure("the component is gone");
    if (!info) {
        return info.error();
    }
    const Object& object = *find(handle.object);
    (*info)->set(ObjectAccess::component(object, handle.index), runtime_->services_.fromCaller(value));
    runtime_->tracer_.touch(object, handle.index, (*info)->name);
    return {};
}

} // namespace fw
