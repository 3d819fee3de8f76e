#pragma once

namespace fw {

class Workspace;

/// Play, stop and the steps, in the Play menu and the toolbar, with the position and a replay's progress.
void installTransport(Workspace& workspace);
void installInputPanel(Workspace& workspace);
/// Saving, exporting and opening runs, and opening traces.
void installRunFiles(Workspace& workspace);

} // namespace fw
