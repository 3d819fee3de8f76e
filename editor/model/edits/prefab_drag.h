#pragma once

#include "editor/model/document/scene_document.h"

class QMimeData;

namespace fw {

/// Its data is the prefab's name, in UTF-8.
inline constexpr const char* prefabMimeType = "application/x-framewalk-prefab";

[[nodiscard]] std::optional<std::string> draggedPrefab(const QMimeData& data);

/// Adds a linked instance and selects it. It starts with the flag and transform of the prefab's root; `position` is
/// local to its parent.
Result<void> placeInstance(SceneDocument& document, const std::string& prefab, const Place& place = {},
                           std::optional<DVec3> position = std::nullopt);

} // namespace fw
