// The request `set`, which edits an object's transform or a component's properties at once.

#include "core/world/property_changes.h"
#include "core/world/requests.h"

#include <algorithm>

namespace fw::runtime {

void Requests::set(ObjectHandle target, const Action& action, const Fields& properties) {
    Object* object = isOpen() ? handles_.require(target, "set a value of") : nullptr;
    if (object == nullptr || !checkFinite(action.position, "position", target) ||
        !checkFinite(action.rotation, "rotation", target) || !checkFinite(action.scale, "scale", target)) {
        return;
    }
    ComponentHandle component;
    if (!properties.empty()) {
        component = findNamedComponent(target, action.component, "set a value of");
        if (!component || handles_.requireComponent(component, "set a property of") == nullptr) {
            return;
        }
    } else if (!action.position && !action.rotation && !action.scale) {
        return reporter_.warn("missing-argument",
                              R"(set does nothing: it needs a "position", a "rotation", a "scale" or "properties")");
    }
    if (tracer_.isOn()) {
        RequestRecord request = tracer_.draftRequest(idOf(ActionKind::Set), target.generation);
        request.position = action.position;
        request.rotation = action.rotation;
        request.scale = action.scale;
        request.component = component ? component.index : -1;
        request.properties = properties;
        tracer_.record(std::move(request));
    }
    if (action.position) {
        object->setPosition(*action.position);
    }
    if (action.rotation) {
        object->setRotation(*action.rotation);
    }
    if (action.scale) {
        object->setScale(*action.scale);
    }
    if (component) {
        setProperties(component, properties);
    }
}

void Requests::setProperties(ComponentHandle component, const Fields& properties) {
    if (std::ranges::any_of(systems_, [&](System* system) { return system->setFields(component, properties); })) {
        return;
    }
    const Object& object = *tree_.find(component.object);
    for (const auto& [name, value] : properties) {
        const Value typed = asPropertyValue(object.componentType(component.index), name, value);
        if (const Result<void> done = object.world().setProperty(component, name, typed); !done) {
            reporter_.warn("bad-property",
                           "cannot set a property of " + catalog_.quote(component.object) + ": " + done.error().message,
                           component.object);
        }
    }
}

} // namespace fw::runtime
