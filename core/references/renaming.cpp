#include "core/references/renaming.h"

namespace fw {

std::string Renaming::prefabAfter(std::string_view name) const {
    const auto found = prefabs.find(name);
    return found != prefabs.end() ? found->second : std::string(name);
}

RenamedIds::RenamedIds(const Renaming& renaming, const std::vector<Prefab>& prefabs, SceneLookup findInScene)
    : renaming_(renaming), findInScene_(std::move(findInScene)) {
    for (const Prefab& prefab : prefabs) {
        for (const SceneObject& object : prefab.objects) {
            inPrefabs_.try_emplace({prefab.name, object.id}, &object);
        }
    }
}

const SceneObject* RenamedIds::find(std::string_view scope, std::string_view id) const {
    if (scope.empty()) {
        return findInScene_ ? findInScene_(id) : nullptr;
    }
    const auto found = inPrefabs_.find({scope, id});
    return found != inPrefabs_.end() ? found->second : nullptr;
}

ObjectId RenamedIds::after(std::string_view scope, std::string_view id) const {
    const std::string_view owner = ownerOfId(id);
    if (const std::string_view prefab = prefabOfSpawnedId(owner); !prefab.empty()) {
        const ObjectId root = renaming_.prefabAfter(prefab) + ObjectId(owner.substr(prefab.size()));
        return owner == id ? root : root + '/' + ownAfter(prefab, id.substr(owner.size() + 1));
    }
    return ownAfter(!scope.empty() && find(scope, owner) != nullptr ? scope : std::string_view(), id);
}

ObjectId RenamedIds::ownAfter(std::string_view scope, std::string_view id) const {
    ObjectId instances;
    while (scope != renaming_.scope) {
        const std::string_view owner = ownerOfId(id);
        const SceneObject* instance = owner == id ? nullptr : find(scope, owner);
        if (instance == nullptr || instance->prefab.empty()) {
            return instances.append(id);
        }
        instances.append(owner).push_back('/');
        id.remove_prefix(owner.size() + 1);
        scope = instance->prefab;
    }
    return instances + idAfter(renaming_.ids, id);
}

} // namespace fw
