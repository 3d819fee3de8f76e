#pragma once

namespace fw {

class Workspace;

/// What concerns the window as a whole: panels, theme, preferences, the palette and help. It goes in last.
void installWindowCommands(Workspace& workspace);

/// The banner with the scene's description.
void installDescription(Workspace& workspace);

} // namespace fw
