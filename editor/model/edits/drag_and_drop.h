#pragma once

#include "editor/model/document/scene_document.h"

class QMimeData;

namespace fw {

/// Of a row that is dragged out of the tree. Its data is the object's id, in UTF-8.
inline constexpr const char* objectIdMimeType = "application/x-framewalk-object";
/// Its data is the prefab's name, in UTF-8.
inline constexpr const char* prefabMimeType = "application/x-framewalk-prefab";

[[nodiscard]] std::optional<std::string> draggedPrefab(const QMimeData& data);

/// It has the flag and transform of the prefab's root.
[[nodiscard]] Result<SceneObject> newInstanceOf(const SceneDocument& document, const std::string& prefab);
/// Adds a new instance and selects it. `position` is local to its parent.
Result<void> placeInstance(SceneDocument& document, const std::string& prefab, const Place& place = {},
                           std::optional<DVec3> position = std::nullopt);

} // namespace fw
