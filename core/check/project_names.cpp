#include "core/check/project_names.h"

#include "core/check/scene_index.h"
#include "core/scene/references.h"

namespace fw {

void ProjectNames::add(const Scene& scene) {
    labels_.add(scene);
    SceneIndex index(scene);
    for (const SceneObject& object : scene.objects) {
        ids_.insert(object.id);
        if (index.outlastsScene(object, {})) {
            persistentIds_.insert(object.id);
        }
    }
    for (const Prefab& prefab : scene.prefabs) {
        prefabs_.insert(prefab.name);
        if (!prefab.objects.empty() && index.outlastsScene(prefab.objects.front(), prefab.name)) {
            persistentPrefabs_.insert(prefab.name);
        }
    }
}

bool ProjectNames::hasObject(std::string_view id) const {
    return ids_.contains(ownerOfId(id)) || hasPrefab(prefabOfSpawnedId(id));
}

bool ProjectNames::isPersistent(std::string_view id) const {
    return persistentIds_.contains(ownerOfId(id)) || persistentPrefabs_.contains(prefabOfSpawnedId(id));
}

} // namespace fw
