#pragma once

namespace fw {

class Workspace;

/// Fills the Add menu: shapes, cameras and lights while editing, and spawns while a run is shown.
void installAddMenu(Workspace& workspace);

} // namespace fw
