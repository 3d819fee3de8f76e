#pragma once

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

} // namespace fw
