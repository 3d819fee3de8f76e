#pragma once

#include "core/debug/history/moment.h"
#include "core/run/value_address.h"

// How users name an object's values: `position`, `position.x`, `speed`, `Spin.speed`, `stats.hp`, `bag[2]`. A name may
// begin with a component's type or id, or with `Script[1]` for the component at that index.

namespace fw {

/// The paths that a name may mean within that component: the whole name, and what follows the component's own.
[[nodiscard]] std::vector<ValuePath> pathsWithin(const ValuePath& name, const ComponentData& component,
                                                 std::size_t index);

/// The values that have that name at that moment. If there is none, the fields that it could name but that are nil.
[[nodiscard]] std::vector<ValueAddress> valuesNamed(const Moment& moment, Serial object, const ValuePath& name);
/// The shortest name that `valuesNamed` takes for that value alone.
[[nodiscard]] std::string valueName(const Moment& moment, const ValueAddress& value);
/// Of the object's transform, properties and fields, without what is inside them.
[[nodiscard]] std::vector<std::string> valueNamesOf(const Moment& moment, Serial object);

/// None if the history holds only a part of the table that it is in.
[[nodiscard]] std::optional<Value> valueOf(const Moment& moment, Serial object, const ValueAddress& value);

} // namespace fw
