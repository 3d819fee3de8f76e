#pragma once

#include "core/debug/history/moment.h"
#include "editor/model/document/scene_document.h"
#include "editor/widgets/search_popup.h"
#include "editor/widgets/theme.h"

// What the pickers offer. Each entry's key is an id or a name.

namespace fw {

/// The object that an id means in the document's scope: a prefab also reaches the scene. Null if there is none.
[[nodiscard]] const SceneObject* referredObject(const SceneDocument& document, std::string_view id);
/// Its name, or else the id itself.
[[nodiscard]] QString referredName(const SceneDocument& document, std::string_view id);
/// On one line, with the scene's objects by their names.
[[nodiscard]] QString textWithNames(const SceneDocument& document, const Value& value);
[[nodiscard]] QIcon runningObjectIcon(const Theme& theme, const ObjectInfo& info);

/// So that Enter takes `Door` rather than `Back door`.
void putBestFirst(std::vector<SearchEntry>& entries, const QString& typed);

[[nodiscard]] std::vector<SearchEntry> searchObjects(const SceneDocument& document, const Theme& theme,
                                                     const QString& typed);
[[nodiscard]] std::vector<SearchEntry> searchObjects(const Moment& moment, const Theme& theme, const QString& typed);
[[nodiscard]] std::vector<SearchEntry> searchPrefabs(const std::vector<const Prefab*>& prefabs, const Theme& theme,
                                                     const QString& typed);
[[nodiscard]] std::vector<SearchEntry> searchComponentTypes(SceneDocument& document, const Theme& theme,
                                                            const QString& typed);

} // namespace fw
