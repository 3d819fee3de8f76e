#pragma once

namespace fw {

class Workspace;

/// Adds every panel and command to a new window.
void installPanels(Workspace& workspace);

} // namespace fw
