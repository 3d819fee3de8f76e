#include "editor/shell/dock_layout.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QScreen>
#include <QSettings>

namespace fw {
namespace {

constexpr auto geometryKey = "window/geometry";
constexpr auto layoutKey = "window/layout";

Qt::DockWidgetArea areaOf(DockPlace place) {
    switch (place) {
    case DockPlace::Left:
    case DockPlace::LeftBelow:
        return Qt::LeftDockWidgetArea;
    case DockPlace::Right:
    case DockPlace::RightBelow:
        return Qt::RightDockWidgetArea;
    case DockPlace::Top:
        return Qt::TopDockWidgetArea;
    default:
        return Qt::BottomDockWidgetArea;
    }
}

} // namespace

void DockLayout::add(QDockWidget& dock, DockPlace place, bool shown) {
    entries_.push_back({&dock, place, shown});
}

std::vector<QDockWidget*> DockLayout::docks() const {
    std::vector<QDockWidget*> all;
    all.reserve(entries_.size());
    for (const Entry& entry : entries_) {
        all.push_back(entry.dock);
    }
    return all;
}

DockPlace DockLayout::fitted(DockPlace place) const {
    // In a low window the tree needs the whole side.
    constexpr int roomyHeight = 860;
    return place == DockPlace::LeftBelow && window_.height() < roomyHeight ? DockPlace::BottomRight : place;
}

QDockWidget* DockLayout::firstAt(DockPlace place) const {
    for (const Entry& entry : entries_) {
        if (fitted(entry.place) == place) {
            return entry.dock;
        }
    }
    return nullptr;
}

void DockLayout::reset() {
    window_.restoreState(firstLayout_);
}

void DockLayout::arrange() {
    // The inspector needs height more than the timeline needs width.
    window_.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window_.setCorner(Qt::TopRightCorner, Qt::RightDockWidgetArea);
    window_.setCorner(Qt::TopLeftCorner, Qt::LeftDockWidgetArea);
    window_.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);

    std::vector<Entry> byPlace = entries_;
    for (Entry& entry : byPlace) {
        entry.place = fitted(entry.place);
    }
    std::stable_sort(byPlace.begin(), byPlace.end(),
                     [](const Entry& one, const Entry& other) { return one.place < other.place; });
    for (const Entry& entry : byPlace) {
        window_.addDockWidget(areaOf(entry.place), entry.dock);
        if (QDockWidget* first = firstAt(entry.place); first != entry.dock) {
            window_.tabifyDockWidget(first, entry.dock);
        }
        entry.dock->setVisible(entry.shown);
    }
    for (const Entry& entry : byPlace) {
        firstAt(entry.place)->raise();
    }
    resizeDocks();
}

void DockLayout::resizeDocks() {
    const auto share = [&](Qt::Orientation way, std::initializer_list<std::pair<DockPlace, int>> percentages) {
        QList<QDockWidget*> docks;
        QList<int> sizes;
        for (const auto& [place, percent] : percentages) {
            if (QDockWidget* dock = firstAt(place)) {
                docks.append(dock);
                sizes.append((way == Qt::Horizontal ? window_.width() : window_.height()) * percent / 100);
            }
        }
        window_.resizeDocks(docks, sizes, way);
    };
    share(Qt::Horizontal,
          {{DockPlace::Left, 20}, {DockPlace::Right, 24}, {DockPlace::Bottom, 49}, {DockPlace::BottomRight, 27}});
    share(Qt::Vertical, {{DockPlace::Left, 43},
                         {DockPlace::LeftBelow, 15},
                         {DockPlace::Right, 65},
                         {DockPlace::RightBelow, 25},
                         {DockPlace::Bottom, 30}});
}

void DockLayout::restore(const QSettings& settings) {
    if (!window_.restoreGeometry(settings.value(geometryKey).toByteArray())) {
        constexpr QSize roomy(1600, 960);
        constexpr QSize frame(0, 40);
        window_.resize(roomy.boundedTo(window_.screen()->availableSize() - frame));
        if (window_.size() != roomy) {
            window_.setWindowState(Qt::WindowMaximized);
        }
    }
    arrange();
    firstLayout_ = window_.saveState();
    window_.restoreState(settings.value(layoutKey).toByteArray());
}

void DockLayout::save(QSettings& settings) const {
    settings.setValue(geometryKey, window_.saveGeometry());
    settings.setValue(layoutKey, window_.saveState());
}

} // namespace fw
