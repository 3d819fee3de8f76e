#pragma once

#include <framewalk/scene.h>

#include <map>

namespace fw {

/// What an instance takes from its prefab's root when it is placed, and saves as its own from then on.
struct RootValues {
    bool enabled = true;
    DVec3 rotation{0};
    DVec3 scale{1};

    [[nodiscard]] static RootValues of(const SceneObject& object);
    bool operator==(const RootValues&) const = default;
};

struct RootChange {
    RootValues before;
    RootValues after;

    /// Gives the instance each new value whose old one it had.
    void applyTo(SceneObject& instance) const;
};

/// Null for a prefab that has none, which no loaded scene has.
[[nodiscard]] const SceneObject* rootOf(const Prefab& prefab);

/// Makes the nested instances of a prefab follow a change of its root. Gives the changes that the scene's instances
/// have to follow, by prefab: that one, and those of its variants.
[[nodiscard]] std::map<std::string, RootChange> propagateRootChange(std::vector<Prefab>& prefabs,
                                                                    const std::string& name, const RootChange& change);

} // namespace fw
