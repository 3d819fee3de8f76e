#pragma once

namespace fw {

class Workspace;

void installUndo(Workspace& workspace);    ///< The Undo and Redo commands.
void installHistory(Workspace& workspace); ///< The dock that lists the steps.

} // namespace fw
