#pragma once

#include "core/references/reference_index.h"
#include "editor/model/document/scene_document.h"

namespace fw {

/// For one edit: it reads the script files as they are on disk now.
[[nodiscard]] ReferenceIndex referenceIndexOf(const SceneDocument& document);

/// Has the window tell the user of references that could not follow an edit, if there are any.
void reportLostReferences(SceneDocument& document, const std::vector<std::string>& lost);

/// Whether an object that is about to be added may have that id. In a prefab it must not hide one of the scene's.
[[nodiscard]] bool isFreeId(const SceneDocument& document, std::string_view id);

} // namespace fw
