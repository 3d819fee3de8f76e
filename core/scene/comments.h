#pragma once

#include <framewalk/scene.h>

// `==` ignores a scene's comments. These are for the few places where they matter.

namespace fw {

/// Whether equal prefabs also share their comments. Two readings of a file with comments do not.
[[nodiscard]] bool shareComments(const std::vector<Prefab>& one, const std::vector<Prefab>& other);

void dropComments(SceneObject& object);

} // namespace fw
