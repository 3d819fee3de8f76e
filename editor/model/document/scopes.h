#pragma once

#include "core/references/renaming.h"
#include "editor/model/document/scene_document.h"

// Reading and editing beyond the document's scope. A scope is a prefab's name, or empty for the scene.

namespace fw {

/// As saved. Null for an instance's member.
[[nodiscard]] const SceneObject* authoredIn(const SceneDocument& document, const std::string& scope,
                                            std::string_view id);
/// As it will run.
[[nodiscard]] std::optional<SceneObject> objectIn(const SceneDocument& document, const std::string& scope,
                                                  std::string_view id);
/// Whether the id `target`, written in the scope `from`, is one of the scope `to`. A prefab reaches the scene with the
/// ids that it does not have itself.
[[nodiscard]] bool reachesScope(const SceneDocument& document, const std::string& from, std::string_view target,
                                const std::string& to);

/// Visits the objects of the scene and of every prefab, as saved.
void forEachAuthored(const SceneDocument& document,
                     const std::function<void(const std::string& scope, const SceneObject&)>& visit);

/// One undo step in another scope. The scope and the selection are as before afterwards.
Result<void> stepIn(SceneDocument& document, const QString& text, const std::string& scope,
                    const std::function<Result<void>()>& edits);
/// Makes `edit`, which gives objects the new ids of `renaming`, and keeps all references everywhere on their targets.
/// Prefabs get their new names here. `lost` has those that the caller knows cannot follow.
Result<void> editKeepingReferences(SceneDocument& document, const QString& text, Renaming renaming,
                                   const std::function<Result<void>()>& edit, std::vector<std::string> lost = {});

} // namespace fw
