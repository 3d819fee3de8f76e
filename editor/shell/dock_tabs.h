#pragma once

#include <functional>
#include <vector>

class QDockWidget;
class QMainWindow;

namespace fw {

/// A dock behind another tab counts as visible to Qt, which only moves it out of the window.
[[nodiscard]] bool isDockInView(const QDockWidget* dock);
void raiseDock(QDockWidget& dock); ///< Shows it, in front of the other tabs.

/// Hides the title bars of docks that are tabs, since the tab says the same. A tab can be dragged, and its context
/// menu floats or closes it. Gives a function that updates the title bars without the usual delay.
[[nodiscard]] std::function<void()> manageDockTabs(QMainWindow& window, std::vector<QDockWidget*> docks);

} // namespace fw
