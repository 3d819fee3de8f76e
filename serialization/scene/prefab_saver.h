#pragma once

#include "serialization/scene/prefab_uses.h"
#include "serialization/scene/stored_prefab.h"

#include <map>

namespace fw {

/// Works out which of a scene's prefab files must change, and what each is to list, before any is written.
class PrefabSaver {
public:
    /// All must outlive it.
    PrefabSaver(const Scene& scene, SceneFolder folder, const Registry& registry, std::span<const Prefab> untouched);

    /// Plans every prefab's file. `path` is where the scene itself goes.
    Result<void> planForScene(const std::filesystem::path& path);
    /// The same where that prefab takes the scene's place.
    Result<void> planForPrefab(const Prefab& main, const std::filesystem::path& path);

    /// Those that the scene need not list, since the prefab files will bring them and only those use them.
    [[nodiscard]] PrefabNames brought() const;
    Result<void> write() const;

private:
    [[nodiscard]] bool isUntouched(const Prefab& prefab) const;
    const Result<StoredPrefab>& storedOf(const Prefab& prefab);
    Result<void> planOthers(const Prefab* main, const std::filesystem::path& path);
    Result<void> planFile(const Prefab& prefab);
    Result<void> planText(const Prefab& prefab, const StoredPrefab& stored, const Scene& content, bool always);

    [[nodiscard]] bool follows(const Prefab& entry, const Prefab& listed, const Prefab& owner,
                               const StoredPrefab& stored) const;
    [[nodiscard]] PrefabNames namesNeededBy(const Prefab& owner, std::vector<const Prefab*> waiting = {});
    void fitList(const StoredPrefab& stored, const PrefabNames& needed, Scene& content) const;

    const Scene& scene_;
    SceneFolder folder_;
    const Registry& registry_;
    std::span<const Prefab> untouched_;
    PrefabUses uses_;
    std::map<std::string, Result<StoredPrefab>> stored_; ///< By path in the scene.
    std::map<std::filesystem::path, std::string> texts_;
    PrefabNames kept_; ///< Those that the file which brought them still lists.
};

} // namespace fw
