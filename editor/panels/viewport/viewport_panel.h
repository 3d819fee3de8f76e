#pragma once

namespace fw {

class Workspace;

/// Puts the viewport and its toolbar in the middle of the window, and its commands in the View menu.
void installViewport(Workspace& workspace);

} // namespace fw
