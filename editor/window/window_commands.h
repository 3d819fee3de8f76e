#pragma once

class QAction;

namespace fw {

struct Services;

/// What concerns the window as a whole: panels, theme, preferences, the palette and help. It goes in last.
void installWindowCommands(Services& services);

/// Says in the status bar why the command did nothing.
void explainDisabled(Services& services, const QAction& action);

} // namespace fw
