#pragma once

#include "core/debug/history/history.h"
#include "core/run/values.h"

namespace fw {

struct PropertyChange {
    int component = -1;   ///< -1 for `position`, `rotation` and `scale`.
    bool isField = false; ///< One of `ObjectState::fields`.
    std::string name;
    Value before;
};

/// The properties in which two states of a component differ. Null stands for the state as authored.
[[nodiscard]] std::vector<PropertyChange> propertyChanges(const History& history, Serial object, std::size_t index,
                                                          const ComponentState* from, const ComponentState* to);

/// The same for two states of its fields.
[[nodiscard]] std::vector<PropertyChange> fieldChanges(std::size_t index, const Fields& from, const Fields& to);

/// What that component was made from. It has no type if the source did not say.
[[nodiscard]] const ComponentData& authoredComponent(const ObjectInfo& object, std::size_t index);

[[nodiscard]] std::size_t heapBytes(const Value& value);
[[nodiscard]] std::size_t heapBytes(const Fields& fields);

} // namespace fw
