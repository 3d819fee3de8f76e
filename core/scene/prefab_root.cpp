#include "core/scene/prefab_root.h"

#include <algorithm>

namespace fw {

RootValues RootValues::of(const SceneObject& object) {
    return {object.enabled, object.transform.rotation, object.transform.scale};
}

void RootChange::applyTo(SceneObject& instance) const {
    const auto follow = [](auto& value, const auto& from, const auto& to) { value = value == from ? to : value; };
    follow(instance.enabled, before.enabled, after.enabled);
    follow(instance.transform.rotation, before.rotation, after.rotation);
    follow(instance.transform.scale, before.scale, after.scale);
}

const SceneObject* rootOf(const Prefab& prefab) {
    const auto root = std::ranges::find(prefab.objects, ObjectId(), &SceneObject::parent);
    return root != prefab.objects.end() ? &*root : nullptr;
}

std::map<std::string, RootChange> propagateRootChange(std::vector<Prefab>& prefabs, const std::string& name,
                                                      const RootChange& change) {
    std::map<std::string, RootChange> changes{{name, change}};
    for (std::vector<std::string> waiting{name}; !waiting.empty();) {
        const std::string changed = std::move(waiting.back());
        waiting.pop_back();
        for (Prefab& prefab : prefabs) {
            for (SceneObject& object : prefab.objects) {
                if (object.prefab != changed) {
                    continue;
                }
                const RootValues before = RootValues::of(object);
                changes.at(changed).applyTo(object);
                if (object.parent.empty() &&
                    changes.try_emplace(prefab.name, RootChange{before, RootValues::of(object)}).second) {
                    waiting.push_back(prefab.name);
                }
            }
        }
    }
    return changes;
}

} // namespace fw
