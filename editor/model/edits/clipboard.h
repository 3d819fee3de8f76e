#pragma once

#include "editor/model/document/property_address.h"
#include "editor/model/document/scene_document.h"

class QMimeData;

namespace fw {

/// The objects, their descendants and the prefabs that they use. Its text is a scene file, so it can be kept in any
/// editor, and any scene's text can be pasted. Null if there is nothing to copy.
[[nodiscard]] std::unique_ptr<QMimeData> copyObjects(const SceneDocument& document, const std::vector<ObjectId>& ids);

enum class PasteKeeps : std::uint8_t { WorldTransform, LocalTransform };

/// Inserts copies, which keep the ids that are free. From another scene it also brings the prefabs that are missing, or
/// that differ and so get another name, and makes paths start in this scene's folder.
Result<void> pasteObjects(SceneDocument& document, const QMimeData& data, const Place& place, PasteKeeps keeps);

/// As `copyObjects`, for an object that has only this component. Pasting it also brings prefabs and mends paths.
[[nodiscard]] std::unique_ptr<QMimeData> copyComponent(const SceneDocument& document, ComponentData component);
/// Empty unless it comes from `copyComponent`.
[[nodiscard]] std::string copiedComponentType(const QMimeData& data);
Result<void> pasteComponent(SceneDocument& document, const QMimeData& data, const std::vector<ObjectId>& ids);
/// Replaces the properties of a component of the same type. It keeps its id, and stays on or off.
Result<void> pasteComponentValues(SceneDocument& document, const QMimeData& data, const std::vector<ObjectId>& ids,
                                  const ComponentKey& key);

} // namespace fw
