#pragma once

#include "core/debug/history/history.h"

namespace fw {

/// The component's type, or null if this build does not know it.
[[nodiscard]] const ComponentType* componentTypeOf(const Registry* registry, const SceneObject* origin,
                                                   std::size_t index);

/// What the scene gives, or else the default.
[[nodiscard]] const Value& authoredValue(const ComponentData& authored, const PropertyInfo& property);

/// Sets the `changed` and `fields` of `state` from a component in a running world.
void readComponent(const Object& live, std::uint16_t index, const ComponentData& authored, ComponentState& state);

/// Like `==`, but a NaN equals a NaN, so that a field that holds one does not seem to change on every call.
[[nodiscard]] bool sameValue(const Value& left, const Value& right);
[[nodiscard]] bool sameFields(const Fields& left, const Fields& right);

struct PropertyChange {
    std::string name;
    bool isField = false;
    Value before;
};

/// The properties and fields in which two states of a component differ. Null stands for the state as authored.
[[nodiscard]] std::vector<PropertyChange> propertyChanges(const History& history, Serial object, std::size_t index,
                                                          const ComponentState* from, const ComponentState* to);

[[nodiscard]] std::size_t heapBytes(const Value& value);
[[nodiscard]] std::size_t heapBytes(const Fields& fields);

} // namespace fw
