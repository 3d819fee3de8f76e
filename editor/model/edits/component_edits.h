#pragma once

#include "editor/model/document/property_address.h"
#include "editor/model/document/scene_document.h"

#include <framewalk/component.h>

// Each is one undo step. Rules and overrides that name a component by its index follow it.

namespace fw {

/// Objects that have their one component of a `single` type already are passed over.
Result<void> addComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentType& type);
/// Appends a copy.
Result<void> duplicateComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentKey& key);
Result<void> removeComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentKey& key);
/// Swaps it with the one before or after it.
Result<void> moveComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentKey& key,
                           bool earlier);

/// The component's id, which it is given if it has none and can take one; else its index.
[[nodiscard]] ComponentRef nameComponent(SceneDocument& document, const ObjectId& id, int index);

} // namespace fw
