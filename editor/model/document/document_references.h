#pragma once

#include "core/references/reference_index.h"
#include "editor/model/document/scene_document.h"

namespace fw {

/// For one edit: it reads the script files as they are on disk now.
[[nodiscard]] ReferenceIndex referenceIndexOf(const SceneDocument& document);

/// Emits `referencesLost` for the references that could not be updated after an edit, if there are any.
void reportLostReferences(SceneDocument& document, const std::vector<std::string>& lost);

/// Whether an object that is about to be added may have that id. In a prefab it must not hide one of the scene's.
[[nodiscard]] bool isFreeId(const SceneDocument& document, std::string_view id);

/// A file's path as the scene would give it.
[[nodiscard]] FilePath pathInScene(const SceneDocument& document, const QString& file);

} // namespace fw
