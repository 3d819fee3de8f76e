#include "editor/shell/default_layouts.h"

#include "editor/shell/dock_tabs.h"

#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>
#include <algorithm>

namespace fw {
namespace {

Qt::DockWidgetArea areaOf(DockPlace place) {
    switch (place) {
    case DockPlace::Left:
    case DockPlace::LeftBelow:
        return Qt::LeftDockWidgetArea;
    case DockPlace::Right:
    case DockPlace::RightBelow:
        return Qt::RightDockWidgetArea;
    default:
        return Qt::BottomDockWidgetArea;
    }
}

/// The debugger's panels wait, hidden, as tabs beside Problems and the Log.
DockEntry placedForEditing(DockEntry entry) {
    if (areaOf(entry.place) == Qt::BottomDockWidgetArea || entry.place == DockPlace::RightBelow) {
        const QString name = entry.dock->objectName();
        return {entry.dock, DockPlace::Bottom, name == "problems" || name == "log"};
    }
    return entry;
}

/// The tree needs all that the timeline leaves of the left side.
DockEntry placedForDebugging(DockEntry entry) {
    if (entry.place == DockPlace::LeftBelow) {
        return {entry.dock, DockPlace::Left, entry.dock->objectName() == "project"};
    }
    return entry;
}

/// Of the docks that show at that place, the one in front.
QDockWidget* frontAt(const std::vector<DockEntry>& entries, DockPlace place) {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const DockEntry& entry) { return entry.place == place && entry.shown; });
    return found != entries.end() ? found->dock : nullptr;
}

void shareOutRoom(QMainWindow& window, const std::vector<DockEntry>& entries, bool debugging) {
    const auto resize = [&](Qt::Orientation way, std::initializer_list<std::pair<DockPlace, int>> lengths) {
        QList<QDockWidget*> docks;
        QList<int> sizes;
        for (const auto& [place, length] : lengths) {
            if (QDockWidget* dock = frontAt(entries, place)) {
                docks.append(dock);
                sizes.append(length);
            }
        }
        window.resizeDocks(docks, sizes, way);
    };
    const auto wide = [&](int percent) { return window.width() * percent / 100; };
    const auto high = [&](int percent) { return window.height() * percent / 100; };
    // The sides are as wide in each layout, so that they stay under the pointer through a switch.
    const int line = window.fontMetrics().height();
    resize(Qt::Horizontal,
           {{DockPlace::Left, std::min(wide(20), 20 * line)}, {DockPlace::Right, std::min(wide(24), 25 * line)}});
    if (debugging) {
        resize(Qt::Horizontal, {{DockPlace::Bottom, wide(49)}, {DockPlace::BottomRight, wide(27)}});
        resize(Qt::Vertical,
               {{DockPlace::Right, high(65)}, {DockPlace::RightBelow, high(25)}, {DockPlace::Bottom, high(30)}});
    } else {
        resize(Qt::Vertical,
               {{DockPlace::Left, high(45)}, {DockPlace::LeftBelow, high(42)}, {DockPlace::Bottom, high(18)}});
    }
}

} // namespace

void arrangeDocks(QMainWindow& window, std::span<const DockEntry> entries, Layout layout) {
    const bool debugging = layout == Layout::Debug;
    // The inspector needs height more than the timeline needs width.
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setCorner(Qt::TopRightCorner, Qt::RightDockWidgetArea);
    window.setCorner(Qt::TopLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomLeftCorner, debugging ? Qt::BottomDockWidgetArea : Qt::LeftDockWidgetArea);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);

    std::vector<DockEntry> placed;
    for (const DockEntry& entry : entries) {
        if (entry.place != DockPlace::Centre) {
            entry.dock->setFloating(false);
            window.removeDockWidget(entry.dock);
            placed.push_back(debugging ? placedForDebugging(entry) : placedForEditing(entry));
        }
    }
    std::ranges::stable_sort(placed, {}, [&](const DockEntry& entry) {
        return std::pair(entry.place, debugging || entry.dock->objectName() != "problems");
    });
    for (const DockEntry& entry : placed) {
        window.addDockWidget(areaOf(entry.place), entry.dock);
        if (QDockWidget* first = std::ranges::find(placed, entry.place, &DockEntry::place)->dock; first != entry.dock) {
            window.tabifyDockWidget(first, entry.dock);
        }
        entry.dock->setVisible(entry.shown);
    }
    for (const DockEntry& entry : placed) {
        if (frontAt(placed, entry.place) == entry.dock) {
            raiseDock(*entry.dock);
        }
    }
    shareOutRoom(window, placed, debugging);
}

void growDock(QMainWindow& window, QDockWidget& dock, int percentOfHeight) {
    window.resizeDocks({&dock}, {std::max(dock.height(), window.height() * percentOfHeight / 100)}, Qt::Vertical);
    window.layout()->activate();
}

} // namespace fw
