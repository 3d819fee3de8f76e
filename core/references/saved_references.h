#pragma once

#include "core/references/script_id_resolver.h"

#include <set>

namespace fw {

/// A reference that is saved in an object, and not in its prefab. `component` and `overrideIndex` tell where.
struct SavedReference {
    const IndexedReference& reference;
    std::string target;         ///< The full id or name, in the object's scene or prefab.
    const FilePath* scriptFile; ///< Set if its `line` is in a file.
};

/// Includes what an instance's overrides of a script's text, file and properties name.
void forEachSavedReference(ReferenceIndex& index, ScriptIdResolver& resolver, const SceneObject& listed,
                           const std::function<void(const SavedReference&)>& visit);

/// Adds the prefabs that the object names. A script that computes what it spawns counts as using each that its strings
/// could name.
void collectPrefabsUsed(ReferenceIndex& index, ScriptIdResolver& resolver, const SceneObject& listed,
                        std::set<std::string>& names);

} // namespace fw
