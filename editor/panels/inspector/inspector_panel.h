#pragma once

namespace fw {

class ScriptLibrary;
class Workspace;

void installInspector(Workspace& workspace, ScriptLibrary& scripts);

} // namespace fw
