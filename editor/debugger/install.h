#pragma once

namespace fw {

class Workspace;

// Each adds one dock, and its commands.

void installPendingPanel(Workspace& workspace);
void installCallsPanel(Workspace& workspace);
void installLogPanel(Workspace& workspace);
void installWhyPanel(Workspace& workspace);
void installBreakpointsPanel(Workspace& workspace);
void installRacesPanel(Workspace& workspace);

} // namespace fw
