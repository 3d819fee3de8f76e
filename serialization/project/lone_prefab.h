#pragma once

#include "core/check/project_names.h"

#include <framewalk/scene_file.h>

// A prefab file apart from the scenes that use it. If the file does not list a prefab that it names, that one is looked
// for in the project's other scenes and prefab files.

namespace fw {

struct AddedPrefabs {
    std::string name;            ///< What the scene calls the file's prefab: as the project does, if that is free.
    std::vector<Prefab> prefabs; ///< To append: it, then those that it brings and the scene lacks. None if it has it.
};

/// Reads a prefab's own file, to be added to `scene`. `file` is relative to the scene.
[[nodiscard]] Result<AddedPrefabs> loadPrefabFile(const Scene& scene, const FilePath& file, const Registry& registry);

/// A scene in the file's folder, without objects. Its first prefab is the file's, and the others are what that brings.
/// `savePrefabFile` saves it.
[[nodiscard]] Result<LoadedScene> openPrefabFile(const std::filesystem::path& path, const Registry& registry);

/// As `checkSceneFile`. An id that the prefab lacks may be one of a scene, so it is reported only if `project` lacks it
/// too.
[[nodiscard]] std::vector<Diagnostic> checkPrefabFile(const std::filesystem::path& path, const Registry& registry,
                                                      const ProjectNames* project = nullptr);

} // namespace fw
