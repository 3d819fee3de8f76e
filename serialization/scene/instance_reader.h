#pragma once

#include "serialization/scene/scene_reader.h"

namespace fw {

/// Once all prefabs are read: refuses linked instances that cannot be expanded, and gives the overrides of
/// components their types. One that fits nothing in its prefab stays `Opaque`, since a shared prefab may change.
void readInstances(ParsedScene& parsed, const Registry& registry);

} // namespace fw
