#pragma once

#include "editor/panels/prefabs/prefabs_context.h"

namespace fw {

class ScriptLibrary;

/// The list of prefabs, the banner of a prefab that is being edited, and their menu entries.
void installPrefabs(const PrefabsContext& context, ScriptLibrary& scripts);

} // namespace fw
