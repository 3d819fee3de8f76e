#include "core/world/handle_checks.h"

namespace fw::runtime {

Object* HandleChecks::require(ObjectHandle handle, std::string_view use) {
    Object* object = tree_.find(handle);
    if (object != nullptr || !reporter_.hasRecipient()) {
        return object;
    }
    const std::string start = "cannot " + std::string(use) + " ";
    const Existence existence = tree_.existence(handle);
    if (!handle || existence == Existence::Reserved) {
        reporter_.warn("no-such-object", start + "an object that does not exist");
    } else if (existence == Existence::Pending) {
        reporter_.warn("pending-object", start + catalog_.quote(handle) + ": it is pending until the next spawn phase",
                       handle);
    } else {
        reporter_.hazard("stale-handle", start + catalog_.describeDestroyed(handle), handle);
    }
    return nullptr;
}

const ComponentType* HandleChecks::typeOf(ComponentHandle handle) const {
    const Object* object = tree_.find(handle.object);
    const bool current =
        object != nullptr && handle.index < object->componentCount() && !isRemoved(*object, handle.index);
    return current ? &object->componentType(handle.index) : nullptr;
}

const ComponentType* HandleChecks::usableType(ComponentHandle handle) const {
    if (const ComponentType* type = typeOf(handle)) {
        return type;
    }
    const Object* object = tree_.find(handle.object);
    return object != nullptr && stack_.isRunning(handle) ? &object->componentType(handle.index) : nullptr;
}

/// Whether the running `delete` has passed the component, which would by now have had `destroy` if it defined that.
bool HandleChecks::isPastItsDestroy(ComponentHandle handle) const {
    if (!tree_[handle.object.slot].deleting) {
        return false;
    }
    const ComponentHandle turn = stack_.outermost();
    return turn && (turn.object != handle.object || turn.index > handle.index);
}

const ComponentType* HandleChecks::requireComponent(ComponentHandle handle, std::string_view use) {
    const ComponentType* type = usableType(handle);
    if (type == nullptr) {
        explainStale(handle, use);
        return nullptr;
    }
    const Object& object = *tree_.find(handle.object);
    if (stateOf(object, handle.index) == ComponentState::Created && stack_.inCallback() &&
        implements(object, handle.index, Callback::Init) && reporter_.hasRecipient()) {
        reporter_.hazard("before-init",
                         "the " + type->name + " of " + catalog_.quote(handle.object) +
                             " is used before its init, which comes later in scene order",
                         handle.object);
    }
    if (isPastItsDestroy(handle) && type->ops.implemented.has(Callback::Destroy)) {
        reporter_.hazard("after-destroy",
                         "the " + type->name + " of " + catalog_.quote(handle.object) +
                             " is used after its turn to be destroyed, which comes earlier in scene order",
                         handle.object);
    }
    return type;
}

void HandleChecks::explainStale(ComponentHandle handle, std::string_view use) {
    const Object* object = require(handle.object, std::string(use) + " a component of");
    if (object == nullptr) {
        return;
    }
    const std::string owner = catalog_.quote(handle.object);
    if (handle.index >= object->componentCount()) {
        reporter_.warn("no-such-component", owner + " has no component " + std::to_string(handle.index), handle.object);
    } else if (catalog_.isSwitchedOff(handle)) {
        reporter_.warn("no-such-component",
                       "cannot " + std::string(use) + " the " + object->componentType(handle.index).name + " of " +
                           owner + ": it is switched off in the scene",
                       handle.object);
    } else {
        reporter_.hazard("after-destroy",
                         "cannot " + std::string(use) + " the " + object->componentType(handle.index).name + " of " +
                             owner + ": it is already destroyed",
                         handle.object);
    }
}

} // namespace fw::runtime
