#pragma once

#include "editor/model/document/places.h"
#include "editor/model/document/scene_document.h"

namespace fw {

/// How an object of the document belongs to a linked instance. Valid until the document changes.
struct Membership {
    const SceneObject* instance = nullptr; ///< As saved.
    ObjectId idInPrefab;
    std::size_t inherited = 0; ///< How many of the object's components come from the prefab.
    bool isRoot = false;
};

[[nodiscard]] std::optional<Membership> membershipOf(const SceneDocument& document, std::string_view id);

/// One of an instance's overrides, or just one script property of it.
struct OverrideRef {
    std::size_t index = 0;
    std::string field{};
};

/// Each script property by itself.
[[nodiscard]] std::vector<OverrideRef> overridesOf(const SceneObject& instance);

/// `component` is -1 for the object's own values.
[[nodiscard]] std::optional<OverrideRef> findOverride(const Membership& membership, const SceneObject& object,
                                                      int component, std::string_view property,
                                                      const std::string& field = {});

/// Where the inspector shows the overridden value. None if the prefab has no such object or component.
[[nodiscard]] std::optional<PropertyPlace> placeOfOverride(const SceneDocument& document, const std::string& scope,
                                                           const SceneObject& instance, const Override& change);

// Each is one undo step. Applying writes the value into the prefab, and so into all its instances.

Result<void> revertOverride(SceneDocument& document, const ObjectId& instance, const OverrideRef& which);
Result<void> applyToPrefab(SceneDocument& document, const ObjectId& instance, const OverrideRef& which);
/// These also take the components that the instance has added.
Result<void> revertAllOverrides(SceneDocument& document, const ObjectId& instance);
Result<void> applyAllToPrefab(SceneDocument& document, const ObjectId& instance);

} // namespace fw
