#pragma once

#include <QTimer>

class QDockWidget;
class QMainWindow;

namespace fw {

/// Hides the title bars of docks that are tabs, since the tab says the same. A tab can be dragged, and its context
/// menu floats or closes it.
class DockTabs final : public QObject {
    Q_OBJECT

public:
    DockTabs(QMainWindow& window, std::vector<QDockWidget*> docks);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void updateTitleBars();

    QMainWindow& window_;
    std::vector<QDockWidget*> docks_;
    QTimer update_;
};

} // namespace fw
