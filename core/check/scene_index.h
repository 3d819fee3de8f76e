#pragma once

#include "core/scene/instances.h"

#include <set>

namespace fw {

/// Tells what a scene's ids and names will stand for when it runs. The scene must outlive it, unchanged.
class SceneIndex {
public:
    explicit SceneIndex(const Scene& scene);

    [[nodiscard]] InstanceExpander& expander() { return expander_; }
    [[nodiscard]] bool hasPrefab(std::string_view name) const { return members_.contains(name); }

    /// The object that `id` names, as listed in the scene or in a prefab; null if none. `inPrefab` is the prefab that
    /// holds the reference, or empty. Takes `instance/member`, `Coin#2` and `Coin#2/glow`.
    [[nodiscard]] const SceneObject* resolve(std::string_view id, std::string_view inPrefab);
    /// Whether `resolve` finds it, or else the prefab is only ever nested, in prefabs that all have it.
    [[nodiscard]] bool isReachable(std::string_view id, std::string_view inPrefab);
    /// An object of the prefab with its nested instances expanded; null if there is none.
    [[nodiscard]] const SceneObject* member(std::string_view prefab, std::string_view id);
    /// The components that the object has in a world: for a linked instance, those of its prefab's root first.
    [[nodiscard]] std::vector<const ComponentData*> componentsOf(const SceneObject& object);
    /// Whether it is persistent, or lies below an object that is. For one in a prefab: whether the prefab's root is.
    [[nodiscard]] bool outlastsScene(const SceneObject& object, std::string_view inPrefab);

    /// As `didYouMean`. Each costs a pass over the scene, so only the first few calls give one.
    [[nodiscard]] std::string hintForObject(std::string_view id, std::string_view inPrefab);
    [[nodiscard]] std::string hintForPrefab(std::string_view name);
    /// How many levels there are from the top down to the deepest object that a linked instance stands for.
    [[nodiscard]] std::size_t depthWithMembers(const SceneObject& instance, std::string_view inPrefab);

private:
    [[nodiscard]] std::size_t depthOf(const SceneObject* object, std::string_view inPrefab);
    using ById = std::unordered_map<std::string_view, const SceneObject*>;

    [[nodiscard]] const SceneObject* rootOf(std::string_view prefab);
    [[nodiscard]] const SceneObject* belowRoot(std::string_view prefab, std::string_view id);
    [[nodiscard]] const SceneObject* resolveSpawned(std::string_view id);

    const Scene& scene_;
    std::unordered_map<std::string_view, std::size_t> heights_; ///< By prefab.
    InstanceExpander expander_;
    ById objects_;                                       ///< Filled when first needed, as is each of `members_`.
    std::unordered_map<std::string_view, ById> members_; ///< By prefab.
    /// Those of `members_` that keep their link, but already have their root's components.
    std::unordered_set<const SceneObject*> expandedInstances_;
    /// By prefab: the scopes that hold instances of it, of which the empty one is the scene. Filled when first needed.
    std::optional<std::unordered_map<std::string_view, std::set<std::string_view>>> scopesUsing_;
    int hintsLeft_ = 20;
};

} // namespace fw
