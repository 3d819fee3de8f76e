#include "editor/panels/bugs/searched_scene.h"

namespace fw {

bool holdsScene(const SceneDocument& document, const Scene& scene) {
    bool same = document.settings() == scene.settings && document.prefabs() == scene.prefabs;
    std::size_t count = 0;
    forEachBelow(document.sceneRoot(), [&](const ObjectNode& node, std::size_t /*depth*/) {
        if (same && !node.member) {
            same = count < scene.objects.size() && node.authored() == scene.objects[count];
            ++count;
        }
    });
    // A prefab's file plays as one instance.
    return same && count + (document.homeScope().empty() ? 0 : 1) == scene.objects.size();
}

} // namespace fw
