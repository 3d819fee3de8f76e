#pragma once

#include "editor/shell/workspace.h"

// What menus and buttons do with prefabs. Each asks the user for what it needs, and reports a refusal.

namespace fw {

class ScriptLibrary;

/// Edits the prefab in isolation.
void openPrefab(Workspace& workspace, const std::string& name);
/// The same for the prefab that an instance, or its member, comes from.
void openPrefabOf(Workspace& workspace, const ObjectId& id);

void makePrefabOfSelection(Workspace& workspace);
void placePrefabInView(Workspace& workspace, const std::string& name);
/// Offers to follow it in script files too, where undo does not reach.
void renamePrefabAndScripts(Workspace& workspace, ScriptLibrary& scripts, const std::string& oldName,
                            const std::string& newName);
void askToDeletePrefab(Workspace& workspace, const std::string& name);
void movePrefabToFile(Workspace& workspace, const std::string& name);
void addPrefabFromFile(Workspace& workspace);

} // namespace fw
