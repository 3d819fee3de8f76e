#include "serialization/scene/prefab_uses.h"

#include "core/scene/scene_folder.h"
#include "core/scene/script_data.h"

namespace fw {

PrefabUses::PrefabUses(const Scene& scene)
    : index_([folder = SceneFolder(scene)](const FilePath& file) { return folder.readScript(file, scriptFileBytes); }),
      resolver_(scene) {}

PrefabNames PrefabUses::namedBy(const ObjectList& objects) {
    PrefabNames names;
    for (const SceneObject& object : objects) {
        collectPrefabsUsed(index_, resolver_, object, names);
    }
    return names;
}

void addPrefabsNamedByValues(const ObjectList& objects, PrefabNames& names) {
    for (const SceneObject& object : objects) {
        forEachReference(object, [&](const Reference& reference, const std::string& target) {
            if (reference.kind == ReferenceKind::Prefab) {
                names.insert(target);
            }
        });
    }
}

} // namespace fw
