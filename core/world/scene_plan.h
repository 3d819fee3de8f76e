#pragma once

#include "core/scene/hierarchy.h"
#include "core/world/blueprint.h"
#include "core/world/id_table.h"

namespace fw::runtime {

struct ScenePlan;

struct PrefabPlan {
    std::string name;
    const ScenePlan* scene = nullptr;
    const Prefab* source = nullptr; ///< Valid only if the scene is `kept`.
    std::uint32_t firstOrigin = 0;
    IdTable ids;
    std::deque<Blueprint> members; ///< In scene order.
};

/// A scene, ready to be entered any number of times.
struct ScenePlan {
    std::string path; ///< From the project's folder. Empty if it has no file.
    /// With its instances expanded. Null in a world that is not observed and cannot change its scene.
    std::shared_ptr<const Scene> kept;
    Hierarchy hierarchy; ///< Emptied after the load, unless the scene is `kept`.
    IdTable ids;
    std::uint32_t firstOrigin = 0;
    std::deque<PrefabPlan> prefabs;
};

/// Refuses a scene that no world could hold, but does not look at the components of its own objects. `scene` has no
/// linked instances, and `kept` is null or holds it.
[[nodiscard]] Result<std::unique_ptr<ScenePlan>> planScene(const Scene& scene, std::shared_ptr<const Scene> kept,
                                                           const TypeTable& types);

} // namespace fw::runtime
