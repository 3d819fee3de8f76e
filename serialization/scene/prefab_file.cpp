#include "serialization/scene/prefab_file.h"

#include <framewalk/scene_file.h>

namespace fw {

Result<Prefab> loadPrefabFile(const Scene& scene, const std::string& name, const FilePath& file,
                              const Registry& registry) {
    // Read as part of a scene, it gets the same checks, and its overrides their types.
    Scene holder;
    holder.prefabs = scene.prefabs;
    holder.prefabs.push_back({name, {}, file});
    auto loaded = parseScene(sceneText(holder, registry), registry, {}, scene.folder);
    if (!loaded) {
        return loaded.error().file.empty() ? failure(loaded.error().message) : loaded.error();
    }
    return std::move(loaded->scene.prefabs.back());
}

} // namespace fw
