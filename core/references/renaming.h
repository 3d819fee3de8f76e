#pragma once

#include "core/scene/references.h"

#include <map>

namespace fw {

/// The ids and names that one edit changes.
struct Renaming {
    std::string scope{}; ///< The prefab whose objects get new ids; empty for the scene.
    NewIds ids{};
    std::map<std::string, std::string, std::less<>> prefabs{};

    [[nodiscard]] std::string prefabAfter(std::string_view name) const;
};

/// What a renaming means in every scope. New ids in a prefab change those of its instances' members too.
class RenamedIds {
public:
    using SceneLookup = std::function<const SceneObject*(std::string_view id)>;

    /// `prefabs` and `findInScene` give the objects as saved before the edit. The first two must outlive it.
    RenamedIds(const Renaming& renaming, const std::vector<Prefab>& prefabs, SceneLookup findInScene);

    /// For an id that is written in `scope`, and so may be that of a prefab's own object, the scene's or a spawned one.
    [[nodiscard]] ObjectId after(std::string_view scope, std::string_view id) const;
    /// For the id of one of the scope's own objects.
    [[nodiscard]] ObjectId ownAfter(std::string_view scope, std::string_view id) const;

private:
    [[nodiscard]] const SceneObject* find(std::string_view scope, std::string_view id) const;

    const Renaming& renaming_;
    SceneLookup findInScene_;
    std::map<std::pair<std::string_view, std::string_view>, const SceneObject*> inPrefabs_;
};

} // namespace fw
