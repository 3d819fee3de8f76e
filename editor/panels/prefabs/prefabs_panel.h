#pragma once

namespace fw {

class ScriptLibrary;
class Workspace;

/// The list of prefabs, the banner of a prefab that is being edited, and their menu entries.
void installPrefabs(Workspace& workspace, ScriptLibrary& scripts);

} // namespace fw
