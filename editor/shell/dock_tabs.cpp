#include "editor/shell/dock_tabs.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>
#include <QMenu>
#include <QTabBar>
#include <QTimer>

namespace fw {
namespace {

class DockTabs final : public QObject {
public:
    DockTabs(QMainWindow& window, std::vector<QDockWidget*> docks)
        : QObject(&window), window_(window), docks_(std::move(docks)) {
        update_.setSingleShot(true);
        connect(&update_, &QTimer::timeout, this, &DockTabs::updateTitleBars);
        const auto updateSoon = [this] { update_.start(0); };
        for (const QDockWidget* dock : docks_) {
            connect(dock, &QDockWidget::dockLocationChanged, this, updateSoon);
            connect(dock, &QDockWidget::topLevelChanged, this, updateSoon);
            connect(dock, &QDockWidget::visibilityChanged, this, updateSoon);
        }
        updateTitleBars();
    }

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::ContextMenu) {
            return false;
        }
        const auto& bar = static_cast<QTabBar&>(*watched);
        const auto& click = static_cast<QContextMenuEvent&>(*event);
        const QString title = bar.tabText(bar.tabAt(click.pos()));
        const auto found = std::ranges::find(docks_, title, &QDockWidget::windowTitle);
        if (found == docks_.end()) {
            return false;
        }
        QMenu menu;
        menu.addAction(tr("&Float"), *found, [dock = *found] { dock->setFloating(true); });
        menu.addAction(tr("&Close"), *found, &QDockWidget::close);
        menu.exec(click.globalPos());
        return true;
    }

    void updateTitleBars() {
        if (QApplication::mouseButtons() != Qt::NoButton) {
            update_.start(100); // A new title bar would end the drag.
            return;
        }
        for (QDockWidget* dock : docks_) {
            const auto others = window_.tabifiedDockWidgets(dock);
            const bool isTab = !dock->isFloating() &&
                               std::ranges::any_of(others, [](const QDockWidget* other) { return !other->isHidden(); });
            if (QWidget* old = dock->titleBarWidget(); isTab != (old != nullptr)) {
                dock->setTitleBarWidget(isTab ? new QWidget : nullptr);
                delete old;
            }
        }
        for (QTabBar* bar : window_.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
            bar->installEventFilter(this);
            bar->setElideMode(Qt::ElideNone);
            bar->setUsesScrollButtons(true);
            bar->setAccessibleName(tr("Panels"));
        }
    }

private:
    QMainWindow& window_;
    std::vector<QDockWidget*> docks_;
    QTimer update_;
};

} // namespace

bool isDockInView(const QDockWidget* dock) {
    return dock->isVisible() && (dock->isFloating() || dock->geometry().right() >= 0);
}

void raiseDock(QDockWidget& dock) {
    dock.show();
    dock.parentWidget()->layout()->activate(); // A dock that was hidden has no tab until then.
    dock.raise();
    // `raise` sends none to the topmost sibling, whose tab may yet be behind after a change of layout.
    QEvent raised(QEvent::ZOrderChange);
    QApplication::sendEvent(&dock, &raised);
}

std::function<void()> manageDockTabs(QMainWindow& window, std::vector<QDockWidget*> docks) {
    return [tabs = new DockTabs(window, std::move(docks))] { tabs->updateTitleBars(); };
}

} // namespace fw
