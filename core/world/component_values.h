#pragma once

#include "core/run/notes.h"

#include <framewalk/registry.h>

namespace fw::runtime {

/// Reads a running component: the properties that differ from `authored`, and what its `inspect` gives.
[[nodiscard]] note::ComponentValues readValues(const Object& object, std::uint16_t index,
                                               const ComponentData& authored);

} // namespace fw::runtime
