#pragma once

#include "core/scene/scene_folder.h"

#include <framewalk/registry.h>

namespace fw {

/// As `saveScene`, for a scene that only holds prefabs: writes the prefab `name` to `path`, and the other prefabs'
/// files as needed. Its file lists those that it names, and those that have no other place.
Result<void> savePrefabFile(const Scene& scene, const std::string& name, const std::filesystem::path& path,
                            const Registry& registry, std::span<const Prefab> untouched = {});

/// How a prefab in memory compares with its file on disk.
struct PrefabFileComparison {
    enum class State : std::uint8_t { Missing, Same, Different };

    State state = State::Missing;
    std::filesystem::path path;
};

/// Leaves aside the prefabs that the file lists. Fails if the prefab cannot be saved there.
[[nodiscard]] Result<PrefabFileComparison> compareWithFile(const Prefab& prefab, const SceneFolder& folder,
                                                           const Registry& registry);

/// For a prefab whose objects were not read from its file: whether it can go on naming that file. It can if the file
/// holds the same, or can be created in the project's folder. Else saving would plant a file, replace one, or lose the
/// objects.
[[nodiscard]] bool mayKeepFile(const Prefab& prefab, const SceneFolder& folder, const Registry& registry);

/// Clears `file` in each prefab for which `mayKeepFile` is false.
void keepUnmatchedPrefabsInScene(Scene& scene, const Registry& registry);

} // namespace fw
