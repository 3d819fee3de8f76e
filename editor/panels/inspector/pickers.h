#pragma once

#include "editor/shell/workspace.h"
#include "editor/widgets/search_popup.h"

// What the pickers offer. Each entry's key is an id or a name.

namespace fw {

/// The object that an id means in the document's scope: a prefab also reaches the scene. Null if there is none.
[[nodiscard]] const SceneObject* referredObject(const SceneDocument& document, std::string_view id);
/// Its name, or else the id itself.
[[nodiscard]] QString referredName(const SceneDocument& document, std::string_view id);
/// On one line, with the scene's objects by their names.
[[nodiscard]] QString textWithNames(const SceneDocument& document, const Value& value);

[[nodiscard]] std::vector<SearchEntry> searchObjects(Workspace& workspace, const QString& typed);
[[nodiscard]] std::vector<SearchEntry> searchPrefabs(Workspace& workspace, const QString& typed);
[[nodiscard]] std::vector<SearchEntry> searchComponentTypes(Workspace& workspace, const QString& typed);

/// A file's path as the scene would give it.
[[nodiscard]] FilePath pathInScene(const SceneDocument& document, const QString& file);

} // namespace fw
