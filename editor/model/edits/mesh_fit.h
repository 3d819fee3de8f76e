#pragma once

#include "editor/model/document/scene_document.h"

// What follows from the room that Meshes take up. Models are read from their files.

namespace fw {

/// Whether `fitToMesh` has anything to do for a component of that type on that object.
[[nodiscard]] bool canFitToMesh(const SceneObject& object, std::string_view type);
/// Gives a Collider or a Hitbox the shape, size and offset of the object's Mesh. A model gets the box around it.
void fitToMesh(const SceneDocument& document, const SceneObject& object, ComponentData& component);

/// Where a common root of the objects belongs, local to `parent`: under the middle of all that they show, so that it
/// stands on a floor. In a 2D scene, and for objects that show nothing, in their middle.
[[nodiscard]] DVec3 commonOrigin(const SceneDocument& document, const std::vector<ObjectId>& ids,
                                 const ObjectId& parent);

} // namespace fw
