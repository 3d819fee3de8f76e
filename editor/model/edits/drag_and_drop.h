#pragma once

#include "editor/model/document/scene_document.h"

#include <QStringList>

class QMimeData;

namespace fw {

/// Of a row that is dragged out of the tree. Its data is the object's id, in UTF-8.
inline constexpr const char* objectIdMimeType = "application/x-framewalk-object";
/// Its data is the prefab's name, in UTF-8.
inline constexpr const char* prefabMimeType = "application/x-framewalk-prefab";

[[nodiscard]] std::optional<std::string> draggedPrefab(const QMimeData& data);

/// Adds a linked instance and selects it. It starts with the flag and transform of the prefab's root; `position` is
/// local to its parent.
Result<void> placeInstance(SceneDocument& document, const std::string& prefab, const Place& place = {},
                           std::optional<DVec3> position = std::nullopt);

/// The dragged files, if all of them are glTF; otherwise none.
[[nodiscard]] QStringList draggedModels(const QMimeData& data);

/// Adds an object with a Mesh for each file, and selects them.
Result<void> insertModels(SceneDocument& document, const QStringList& files, const Place& place);

} // namespace fw
