#pragma once

#include "editor/model/document/scene_document.h"

#include <QHash>

class QMimeData;

// What the clipboard holds: a small scene, and where it came from.

namespace fw {

/// The world matrix of the parent that a topmost object had, by that object's id.
using ParentMatrices = QHash<QByteArray, QList<double>>;

/// At any depth, in the document's order.
[[nodiscard]] std::vector<Prefab> prefabsUsedBy(const ObjectList& objects, const SceneDocument& document);

/// Adds the prefabs that the objects use.
[[nodiscard]] std::unique_ptr<QMimeData> writeCopy(const SceneDocument& document, ObjectList objects,
                                                   const ParentMatrices& parents = {});

/// A copy that is ready for a document.
struct CopiedScene {
    Scene scene; ///< Its paths start in the document's folder. It has the document's prefabs, and then its own.
    ParentMatrices parents{};
    std::vector<std::string> lost{}; ///< References that could not follow a prefab's new name.
};

[[nodiscard]] Result<CopiedScene> readCopy(const SceneDocument& document, const QMimeData& data);

} // namespace fw
