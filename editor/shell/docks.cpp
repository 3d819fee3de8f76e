#include "editor/shell/docks.h"

#include "editor/shell/layouts.h"
#include "editor/widgets/widgets.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QScreen>
#include <QSettings>

namespace fw {
namespace {

constexpr auto geometryKey = "window/geometry";

} // namespace

Docks::Docks(QMainWindow& window)
    : window_(window), middle_(new QMainWindow), centre_(new QWidget), strips_(new QVBoxLayout),
      layouts_(std::make_unique<Layouts>(window, *middle_, entries_)) {
    middle_->setWindowFlags(Qt::Widget);
    middle_->setDockOptions({});
    middle_->setContextMenuPolicy(Qt::NoContextMenu);
    middle_->setCentralWidget(centre_);
    auto* column = new QWidget;
    layOutColumn(column, {strips_, {middle_, 1}});
    window.setCentralWidget(column);
}

Docks::~Docks() = default;

QDockWidget* Docks::add(const QString& name, const QString& title, QWidget* panel, DockPlace place, bool shown) {
    auto* dock = new QDockWidget(title, place == DockPlace::Centre ? middle_ : &window_);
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
        layouts_->bringForward(*dock);
    }
}

void Docks::hide(const QString& name) const {
    find(name)->hide();
}

void Docks::growToShare(QDockWidget& dock, int percentOfHeight) {
    growDock(window_, dock, percentOfHeight);
}

void Docks::setCentralWidget(QWidget* widget) {
    layOutColumn(centre_, {widget});
    centre_->setFocusProxy(widget);
}

void Docks::setTabBar(QWidget* bar) {
    strips_->insertWidget(0, bar);
}

void Docks::addBanner(QWidget* banner) {
    strips_->addWidget(banner);
}

bool Docks::centreHasFocus() const {
    return centre_->isAncestorOf(window_.focusWidget());
}

void Docks::setUpdatesEnabled(bool enabled) {
    for (const DockEntry& entry : entries_) {
        entry.dock->setUpdatesEnabled(enabled);
    }
    window_.centralWidget()->setUpdatesEnabled(enabled);
}

std::vector<QDockWidget*> Docks::all() const {
    std::vector<QDockWidget*> docks;
    docks.reserve(entries_.size());
    for (const DockEntry& entry : entries_) {
        docks.push_back(entry.dock);
    }
    return docks;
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
    layouts_->restore(settings);
}

void Docks::save(QSettings& settings) const {
    settings.setValue(geometryKey, window_.saveGeometry());
    layouts_->save(settings);
}

} // namespace fw
