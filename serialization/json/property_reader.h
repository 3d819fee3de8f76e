#pragma once

#include "serialization/json/value_reader.h"

namespace fw {

/// The inverse of `writePropertyValue`. Gives a value that passes `property.validate`, or reports why not.
[[nodiscard]] std::optional<Value> readPropertyValue(const ValueReader& in, const JsonNode& node,
                                                     const PropertyInfo& property);

/// Reads `do` and that action's arguments out of an object, and leaves its other members to the caller.
[[nodiscard]] std::optional<Action> readAction(const ValueReader& in, const JsonNode& object);

/// Also takes backslashes, with a warning.
bool readPath(const ValueReader& in, const JsonNode& node, FilePath& out);

} // namespace fw
