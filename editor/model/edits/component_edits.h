#pragma once

#include "editor/model/document/property_address.h"
#include "editor/model/document/scene_document.h"

#include <framewalk/component.h>

// Each is one undo step. Rules and overrides that name a component by its index follow it.

namespace fw {

/// `Spin`, or for a script in a file, `Script: player.lua`.
[[nodiscard]] QString componentTitle(const ComponentData& component);
/// For the name of an undo step: `Spin of Door`, `player.lua of 3 objects`.
[[nodiscard]] QString componentText(const SceneDocument& document, const std::vector<ObjectId>& ids,
                                    const ComponentKey& key);

/// Objects that have their one component of a `single` type already are passed over.
Result<void> addComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentData& component);
/// With its defaults, except that a Collider or a Hitbox fits each object's Mesh.
Result<void> addComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentType& type);
/// Lets `change` alter that component of each object that has it. In `text`, `%1` is the `componentText`.
Result<void> changeComponent(SceneDocument& document, const QString& text, const std::vector<ObjectId>& ids,
                             const ComponentKey& key,
                             const std::function<void(const SceneObject&, ComponentData&)>& change);
/// Appends a copy.
Result<void> duplicateComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentKey& key);
Result<void> removeComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentKey& key);
/// Swaps it with the one before or after it.
Result<void> moveComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentKey& key,
                           bool earlier);

/// The component's id, which it is given if it has none and can take one; else its index.
[[nodiscard]] ComponentRef nameComponent(SceneDocument& document, const ObjectId& id, int index);

} // namespace fw
