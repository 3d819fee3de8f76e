#pragma once

#include <framewalk/registry.h>

namespace fw {

/// Reads a prefab's own file, to be added to `scene` under a name that is free there. `file` is relative to the scene.
/// The prefabs that it has instances of must be in the scene already.
[[nodiscard]] Result<Prefab> loadPrefabFile(const Scene& scene, const std::string& name, const FilePath& file,
                                            const Registry& registry);

} // namespace fw
