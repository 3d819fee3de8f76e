#pragma once

namespace fw {

class ScriptLibrary;
class Workspace;

void installProblems(Workspace& workspace, ScriptLibrary& scripts);

} // namespace fw
