#pragma once

#include "core/scene/instances.h"

#include <functional>

namespace fw {

class Registry;

/// Plain objects that run as a linked instance did. Instances nested in its prefab stay linked.
struct Unpacked {
    ObjectList objects;                            ///< The root, which keeps the instance's id, comes first.
    std::unordered_map<ObjectId, ObjectId> newIds; ///< Of the former members, for `retargetObjects`.
};

/// An instance's own components may clash with those that its prefab has gained since. Before they become one list,
/// this gives the later of two equal ids another, and refuses a second component of a `single` type.
Result<void> settleComponents(SceneObject& object, const Registry& registry);

[[nodiscard]] Result<Unpacked> unpackInstance(const SceneObject& instance, const std::vector<Prefab>& prefabs,
                                              const Registry& registry, const std::function<ObjectId()>& freshId);

} // namespace fw
