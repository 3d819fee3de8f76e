#pragma once

#include "core/scene/instances.h"
#include "core/scene/references.h"

#include <functional>

namespace fw {

class Registry;

/// Plain objects that run as a linked instance did. Instances nested in its prefab stay linked.
struct Unpacked {
    ObjectList objects; ///< The root, which keeps the instance's id, comes first.
    NewIds newIds;      ///< Of the former members.
};

/// An instance's own components may clash with those that its prefab has gained since. Before they become one list,
/// this gives the later of two equal ids another, and refuses a second component of a `single` type.
Result<void> resolveComponentClashes(SceneObject& object, const Registry& registry);

/// Gives an unused id for the object that has that id in the prefab.
using IdChooser = std::function<ObjectId(std::string_view idInPrefab)>;

/// The names in the objects' scripts are left to `ReferenceTracker`.
[[nodiscard]] Result<Unpacked> unpackInstance(const SceneObject& instance, const std::vector<Prefab>& prefabs,
                                              const Registry& registry, const IdChooser& chooseId);

} // namespace fw
