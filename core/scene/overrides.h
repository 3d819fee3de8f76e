#pragma once

#include "core/scene/instances.h"

namespace fw {

class Registry;
struct ComponentType;

/// The key of `ComponentData::disabled` in files, and the `property` of an override of it.
inline constexpr std::string_view disabledField = "disabled";

/// False for a plugin's type that has a property `disabled` of its own. Null stands for an unknown type.
[[nodiscard]] bool canBeSwitchedOff(const ComponentType* type);

/// The id that a prefab's object has in an instance: the instance's own for the root, else `instance/object`.
[[nodiscard]] ObjectId memberId(std::string_view instanceId, std::string_view rootId, std::string_view idInPrefab);
/// The reverse, for the instance itself or one of its members.
[[nodiscard]] ObjectId idInPrefab(std::string_view instanceId, std::string_view rootId, std::string_view memberId);

[[nodiscard]] std::optional<std::size_t> findComponent(const SceneObject& object, const ComponentRef& reference);
/// `mesh`, or else `mesh2`, for a Mesh.
[[nodiscard]] std::string unusedComponentId(const SceneObject& object, std::string_view type);

/// An object of a prefab. Its id may reach into a nested instance.
struct PrefabMember {
    std::string prefab;
    ObjectId id;

    bool operator==(const PrefabMember&) const = default;
};

/// The prefab's object that `id`, which is `instance` or one of its members, is a copy of. None if there is no such
/// prefab.
[[nodiscard]] std::optional<PrefabMember> originOf(const std::vector<Prefab>& prefabs, const SceneObject& instance,
                                                   std::string_view id);
/// Whether `member` is `origin`, or is made from it through nested instances.
[[nodiscard]] bool derivesFrom(const std::vector<Prefab>& prefabs, PrefabMember member, const PrefabMember& origin);

/// False if the object has no such component or property. A script's properties are merged one by one.
bool applyOverride(SceneObject& object, const Override& change);

/// The linked instance, changed so that it expands to `edited`, which is its root or one of its members as
/// `InstanceExpander::expand` gave it, with changes. A value equal to the prefab's leaves no override. Refuses a change
/// to the prefab's structure: only the root takes further components, after the prefab's. The root's further tags
/// are the instance's own; taking away one of the prefab's is an override.
[[nodiscard]] Result<SceneObject> withEditedMember(const SceneObject& instance, const SceneObject& edited,
                                                   InstanceExpander& expander, const Registry& registry);

} // namespace fw
