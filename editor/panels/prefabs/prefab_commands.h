#pragma once

#include "editor/panels/prefabs/prefabs_panel.h"

// What menus and buttons do with prefabs. Each asks the user for what it needs, and reports a refusal.

namespace fw {

void makePrefabOfSelection(const PrefabsContext& context);
void placePrefabInView(const PrefabsContext& context, const std::string& name);
/// Offers to follow it in script files too, where undo does not reach.
void renamePrefabAndScripts(QWidget& window, SceneDocument& document, Notices& notices, ScriptLibrary& scripts,
                            const std::string& oldName, const std::string& newName);
void askToDeletePrefab(const PrefabsContext& context, const std::string& name);
void movePrefabToFile(const PrefabsContext& context, const std::string& name);
void addPrefabFromFile(const PrefabsContext& context);

} // namespace fw
