#pragma once

#include "editor/model/document/scene_document.h"
#include "serialization/project/project_file.h"

#include <QStringList>

class QMimeData;

// Using the project's files in the scene. Files are given by their full paths. Each edit is one undo step, and changes
// nothing if it is refused.

namespace fw {

/// The dragged files, if all of them are local and of those kinds; otherwise none.
[[nodiscard]] QStringList draggedFiles(const QMimeData& data, std::initializer_list<ProjectFileKind> kinds);

[[nodiscard]] const Prefab* prefabKeptIn(const SceneDocument& document, const QString& file); ///< May be null.
/// Gives the name of the scene's prefab that is kept in `file`. If there is none, it is added, with those that it
/// nests.
Result<std::string> addPrefabFile(SceneDocument& document, const QString& file);

/// Adds an object for each file, and selects them: an instance of a prefab, a Mesh for a model, a quad of the image's
/// proportions for an image.
Result<void> placeFiles(SceneDocument& document, const QStringList& files, const Place& place = {});

/// A script becomes a further Script component. An image becomes the texture of the objects' first Mesh and a model its
/// file; an object without a Mesh gets one.
Result<void> assignFile(SceneDocument& document, const std::vector<ObjectId>& ids, const QString& file);
Result<void> assignFiles(SceneDocument& document, const std::vector<ObjectId>& ids, const QStringList& files);

/// As `makePrefab`, for a prefab that is named after a new file. The file is written at once, and undo leaves it.
Result<void> makePrefabFile(SceneDocument& document, const std::vector<ObjectId>& ids, const QString& file);

} // namespace fw
