#include <framewalk/scene.h>

#include <algorithm>

namespace fw {

const Prefab* Scene::findPrefab(std::string_view name) const {
    const auto found = std::ranges::find(prefabs, name, &Prefab::name);
    return found == prefabs.end() ? nullptr : &*found;
}

} // namespace fw
