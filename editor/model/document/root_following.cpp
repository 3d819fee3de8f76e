// How instances follow the flag, rotation and scale of their prefab's root.

#include "editor/model/document/scene_document.h"

namespace fw {

void SceneDocument::notePrefabRoot(const SceneEdit& edit) {
    const auto* values = std::get_if<ValueEdit>(&edit);
    const Prefab* prefab = values != nullptr && !values->scope.empty() ? findPrefab(values->scope) : nullptr;
    if (const SceneObject* root = prefab != nullptr ? rootOf(*prefab) : nullptr) {
        rootsBefore_.try_emplace(prefab->name, RootValues::of(*root));
    }
}

/// Runs at the end of the undo step. Otherwise dragging the root's value would also take along each instance whose own
/// value it passes through.
void SceneDocument::followPrefabRoots() {
    const std::string home = scope();
    for (const auto& [name, before] : std::exchange(rootsBefore_, {})) {
        const Prefab* prefab = findPrefab(name);
        const SceneObject* root = prefab != nullptr ? rootOf(*prefab) : nullptr;
        if (root == nullptr || RootValues::of(*root) == before) {
            continue;
        }
        std::vector<Prefab> all = prefabs();
        const auto changes = propagateRootChange(all, name, {before, RootValues::of(*root)});
        ValueEdit inScene;
        forEachBelow(sceneRoot(), [&](const ObjectNode& at, std::size_t /*depth*/) {
            if (const auto change = at.link && !at.member ? changes.find(at.link->prefab) : changes.end();
                change != changes.end()) {
                SceneObject instance = *at.link;
                change->second.applyTo(instance);
                if (RootValues::of(instance) != RootValues::of(*at.link)) {
                    inScene.objects.push_back(std::move(instance));
                }
            }
        });
        record(PrefabsEdit{std::move(all)});
        if (!inScene.objects.empty()) {
            record(std::move(inScene));
        }
    }
    content_->setScope(home);
}

} // namespace fw
