#pragma once

#include "core/scene/scene_folder.h"

#include <framewalk/registry.h>

namespace fw {

/// Reads a prefab's own file, to be added to `scene` under a name that is free there. `file` is relative to the scene.
/// The prefabs that it has instances of must be in the scene already.
[[nodiscard]] Result<Prefab> loadPrefabFile(const Scene& scene, const std::string& name, const FilePath& file,
                                            const Registry& registry);

/// How a prefab in memory compares with its file on disk.
struct PrefabFileComparison {
    enum class State : std::uint8_t { Missing, Same, Different };

    State state = State::Missing;
    std::filesystem::path path;
    std::string text; ///< What the file would be saved as.
};

/// Fails if the prefab cannot be saved there. The path comes from the scene, which may be untrusted, so only an
/// existing prefab file may be replaced.
[[nodiscard]] Result<PrefabFileComparison> compareWithFile(const Prefab& prefab, const SceneFolder& folder,
                                                           const Registry& registry);

/// For a prefab whose objects were not read from its file: whether it can go on naming that file. It can if the file
/// holds the same, or can be created in the scene's folder. Else saving would plant a file, replace one, or lose the
/// objects.
[[nodiscard]] bool mayKeepFile(const Prefab& prefab, const SceneFolder& folder, const Registry& registry);

/// Clears `file` in each prefab for which `mayKeepFile` is false.
void keepUnmatchedPrefabsInScene(Scene& scene, const Registry& registry);

} // namespace fw
