#include "editor/shell/docks.h"

#include "editor/widgets/widgets.h"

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

Docks::Docks(QMainWindow& window) : window_(window), centre_(new QWidget), banners_(new QVBoxLayout) {
    layOutColumn(centre_, {banners_});
    window.setCentralWidget(centre_);
}

QDockWidget* Docks::add(const QString& name, const QString& title, QWidget* panel, DockPlace place, bool shown) {
    auto* dock = new QDockWidget(title, &window_);
    dock->setObjectName(name);
    dock->setWidget(panel);
    if (panel->accessibleName().isEmpty()) {
        panel->setAccessibleName(title);
    }
    entries_.push_back({dock, place, shown});
    return dock;
}

QDockWidget* Docks::find(const QString& name) const {
    return window_.findChild<QDockWidget*>(name);
}

void Docks::show(const QString& name) const {
    if (QDockWidget* dock = find(name)) {
        dock->show();
        dock->raise();
    }
}

void Docks::hide(const QString& name) const {
    find(name)->hide();
}

void Docks::growToShare(QDockWidget& dock, int percentOfHeight) {
    window_.resizeDocks({&dock}, {std::max(dock.height(), window_.height() * percentOfHeight / 100)}, Qt::Vertical);
    window_.layout()->activate();
}

void Docks::setCentralWidget(QWidget* widget) {
    static_cast<QVBoxLayout*>(centre_->layout())->addWidget(widget, 1);
}

void Docks::addBanner(QWidget* banner) {
    banners_->addWidget(banner);
}

bool Docks::centreHasFocus() const {
    return centre_->isAncestorOf(window_.focusWidget());
}

void Docks::setUpdatesEnabled(bool enabled) {
    for (const Entry& entry : entries_) {
        entry.dock->setUpdatesEnabled(enabled);
    }
    centre_->setUpdatesEnabled(enabled);
}

std::vector<QDockWidget*> Docks::all() const {
    std::vector<QDockWidget*> docks;
    docks.reserve(entries_.size());
    for (const Entry& entry : entries_) {
        docks.push_back(entry.dock);
    }
    return docks;
}

DockPlace Docks::placeThatFits(DockPlace place) const {
    // In a short window the tree needs the whole left side.
    constexpr int roomyHeight = 860;
    return place == DockPlace::LeftBelow && window_.height() < roomyHeight ? DockPlace::BottomRight : place;
}

QDockWidget* Docks::firstAt(DockPlace place) const {
    for (const Entry& entry : entries_) {
        if (placeThatFits(entry.place) == place) {
            return entry.dock;
        }
    }
    return nullptr;
}

void Docks::reset() {
    window_.restoreState(firstLayout_);
}

void Docks::arrange() {
    // The inspector needs height more than the timeline needs width.
    window_.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window_.setCorner(Qt::TopRightCorner, Qt::RightDockWidgetArea);
    window_.setCorner(Qt::TopLeftCorner, Qt::LeftDockWidgetArea);
    window_.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);

    std::vector<Entry> byPlace = entries_;
    for (Entry& entry : byPlace) {
        entry.place = placeThatFits(entry.place);
    }
    std::ranges::stable_sort(byPlace, {}, &Entry::place);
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

void Docks::resizeDocks() {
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

void Docks::restore(const QSettings& settings) {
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

void Docks::save(QSettings& settings) const {
    settings.setValue(geometryKey, window_.saveGeometry());
    settings.setValue(layoutKey, window_.saveState());
}

} // namespace fw
