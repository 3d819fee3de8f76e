#pragma once

#include <vector>

class QDockWidget;
class QMainWindow;

namespace fw {

/// Hides the title bars of docks that are tabs, since the tab says the same. A tab can be dragged, and its context
/// menu floats or closes it.
void manageDockTabs(QMainWindow& window, std::vector<QDockWidget*> docks);

} // namespace fw
