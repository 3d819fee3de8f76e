#pragma once

#include "core/scene/scene_folder.h"
#include "serialization/scene/scene_paths.h"

#include <framewalk/registry.h>

namespace fw {

/// A prefab's file as it is on disk.
struct StoredPrefab {
    std::filesystem::path path;
    bool exists = false;
    bool hasErrors = false;
    Scene content{};         ///< As `readPrefabFile` gives it.
    PathRebaser fromScene{}; ///< Makes a scene's paths start at this file.

    /// `content` with the prefab's objects and comments in place of its own.
    [[nodiscard]] Scene contentWith(const Prefab& prefab) const;
};

/// Fails if no prefab can be saved there. The path comes from the scene, which may be untrusted, so only an existing
/// prefab file may be replaced.
[[nodiscard]] Result<StoredPrefab> readStoredPrefab(const FilePath& file, const SceneFolder& folder,
                                                    const Registry& registry);

} // namespace fw
