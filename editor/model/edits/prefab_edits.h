#pragma once

#include "editor/model/document/scene_document.h"

// Each is one undo step, and changes nothing if it is refused.

namespace fw {

/// Whether a new or renamed prefab may have that name.
Result<void> checkPrefabName(const SceneDocument& document, const std::string& name);
/// `wish`, made fit to pass `checkPrefabName`.
[[nodiscard]] std::string unusedPrefabName(const SceneDocument& document, std::string wish);

/// The prefab that this one is a variant of: the one that its root is an instance of. Empty if it is no variant.
[[nodiscard]] std::string variantBase(const Scene& scene, std::string_view prefab);

/// Moves the objects into a new prefab, and leaves a linked instance in their place. Several get a common root, at
/// their `commonOrigin`.
Result<void> makePrefab(SceneDocument& document, const std::vector<ObjectId>& ids, const std::string& name);
/// Makes plain objects of the instances that these objects are, or belong to.
Result<void> unpackInstances(SceneDocument& document, const std::vector<ObjectId>& ids);

/// All that names it follows. No script's file is changed.
Result<void> renamePrefab(SceneDocument& document, const std::string& oldName, const std::string& newName);
Result<void> duplicatePrefab(SceneDocument& document, const std::string& name, const std::string& copyName);
/// Adds a prefab whose root is an instance of that one.
Result<void> makeVariant(SceneDocument& document, const std::string& base);
/// Its instances are unpacked first.
Result<void> deletePrefab(SceneDocument& document, const std::string& name);
/// An empty path keeps it in the scene's file. The file is written when the scene is saved.
Result<void> setPrefabFile(SceneDocument& document, const std::string& name, const FilePath& file);

} // namespace fw
