#include "serialization/scene/prefab_file.h"

#include "core/base/text.h"
#include "serialization/scene/scene_writer.h"
#include "serialization/scene/stored_prefab.h"

namespace fw {

Result<PrefabFileComparison> compareWithFile(const Prefab& prefab, const SceneFolder& folder,
                                             const Registry& registry) {
    using enum PrefabFileComparison::State;
    const auto stored = readStoredPrefab(prefab.file, folder, registry);
    if (!stored) {
        return stored.error();
    }
    const auto [text, fault] = writePrefabFile(stored->contentWith(prefab), registry);
    if (fault) {
        return failure(*fault, pathToUtf8(stored->path));
    }
    const bool same = stored->exists && text == writePrefabFile(stored->content, registry).text;
    return PrefabFileComparison{same ? Same : stored->exists ? Different : Missing, stored->path};
}

bool mayKeepFile(const Prefab& prefab, const SceneFolder& folder, const Registry& registry) {
    using enum PrefabFileComparison::State;
    const auto file = compareWithFile(prefab, folder, registry);
    return file && (file->state == Same || (file->state == Missing && folder.holds(prefab.file)));
}

void keepUnmatchedPrefabsInScene(Scene& scene, const Registry& registry) {
    for (Prefab& prefab : scene.prefabs) {
        if (!prefab.file.path.empty() && !mayKeepFile(prefab, SceneFolder(scene), registry)) {
            prefab.file = {};
        }
    }
}

} // namespace fw
