#pragma once

#include <framewalk/value.h>

// A change to a component's fields, as the new value at each path: `hp`, `bag/2`. A path is a JSON Pointer (RFC 6901)
// without its first `/`.

namespace fw {

/// None unless both have the same names in the same order.
[[nodiscard]] std::optional<Fields> patchBetween(const Fields& from, const Fields& to);
/// A path that leads nowhere becomes a field of that name.
void applyPatch(Fields& fields, const Fields& patch);

} // namespace fw
