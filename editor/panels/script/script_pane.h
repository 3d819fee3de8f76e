#pragma once

namespace fw {

class ScriptLibrary;
class Workspace;

/// The library, which the other panels share, belongs to the workspace.
ScriptLibrary& installScriptPane(Workspace& workspace);

} // namespace fw
