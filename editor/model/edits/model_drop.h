#pragma once

#include "editor/model/document/scene_document.h"

#include <QStringList>

class QMimeData;

namespace fw {

/// The dragged files, if all of them are glTF; otherwise none.
[[nodiscard]] QStringList draggedModels(const QMimeData& data);

/// Adds an object with a Mesh for each file, and selects them.
Result<void> insertModels(SceneDocument& document, const QStringList& files, const Place& place);

} // namespace fw
