#pragma once

#include "serialization/json/value_reader.h"

namespace fw {

/// Fills `object` from a JSON object. A missing id stays empty. The values of overrides of components stay `Opaque`,
/// since their types depend on a prefab that may come later in the file.
void readObject(const ValueReader& list, const JsonNode& node, const Registry& registry, SceneObject& object);

void readSettings(const ValueReader& in, const JsonNode& node, Settings& settings);

} // namespace fw
