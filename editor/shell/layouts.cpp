#include "editor/shell/layouts.h"

#include "editor/shell/dock_tabs.h"

#include <QApplication>
#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>
#include <QPointer>
#include <QScopedValueRollback>
#include <QSettings>
#include <QStyle>
#include <QWindow>
#include <algorithm>

namespace fw {
namespace {

constexpr std::array layoutKeys{"layouts/edit", "layouts/script", "layouts/debug"};

/// As `QMainWindow::resizeDocks` measures a dock below the central widget.
int heightWithTabs(const QMainWindow& window, const QDockWidget& dock) {
    return dock.geometry().bottom() - window.centralWidget()->geometry().bottom() -
           window.style()->pixelMetric(QStyle::PM_DockWidgetSeparatorExtent, nullptr, &window);
}

} // namespace

Layouts::Layouts(QMainWindow& window, QMainWindow& middle, const std::vector<DockEntry>& entries)
    : window_(window), middle_(middle), entries_(entries) {
    retry_.setSingleShot(true);
    connect(&retry_, &QTimer::timeout, this, &Layouts::catchUp);
}

void Layouts::choose(Layout layout) {
    runEnded_ = false;
    chosen_ = layout;
    catchUp();
    emit changed();
}

void Layouts::setRunning(bool running) {
    if (std::exchange(running_, running) == running) {
        return;
    }
    if (running) {
        beforeRun_ = runEnded_ ? beforeRun_ : chosen_;
        choose(Layout::Debug);
    } else if (chosen_ == Layout::Debug) {
        runEnded_ = true;
        retry_.start(0);
    }
}

void Layouts::bringForward(QDockWidget& dock) {
    catchUp();
    if (&dock == script_ && chosen_ == Layout::Edit) {
        choose(running_ ? Layout::Debug : Layout::Script);
    }
    if (chosen_ != shown_) {
        waiting_.push_back(&dock);
    } else {
        raise(dock);
    }
}

void Layouts::raise(QDockWidget& dock) {
    const bool isCalledUp = dock.isHidden() && &dock != script_ && shown_ != Layout::Debug;
    if (isCalledUp && calledUp_.empty()) {
        for (const DockEntry& entry : entries_) {
            if (window_.dockWidgetArea(entry.dock) == Qt::BottomDockWidgetArea && isDockInView(entry.dock)) {
                heightsBeforeCallUp_.emplace_back(entry.dock, heightWithTabs(window_, *entry.dock));
            }
        }
    }
    raiseDock(dock);
    updateTitleBars_();
    if (isCalledUp) {
        calledUp_.push_back(&dock);
        if (window_.dockWidgetArea(&dock) == Qt::BottomDockWidgetArea) {
            growDock(window_, dock, 28);
        }
    }
}

void Layouts::keep(QDockWidget& dock) {
    if (std::erase(calledUp_, &dock) > 0) {
        heightsBeforeCallUp_.clear();
    }
}

void Layouts::dismissCalledUp() {
    for (QDockWidget* dock : std::exchange(calledUp_, {})) {
        if (shown_ != Layout::Debug) {
            dock->hide();
        }
    }
    for (const auto& [dock, height] : std::exchange(heightsBeforeCallUp_, {})) {
        if (!dock->isHidden()) {
            raiseDock(*dock);
        }
        window_.resizeDocks({dock}, {height}, Qt::Vertical);
        window_.layout()->activate();
    }
}

void Layouts::catchUp() {
    if (switching_) {
        return;
    }
    if (runEnded_) {
        choose(script_->isAncestorOf(window_.focusWidget()) && script_->isVisible() ? Layout::Script : beforeRun_);
        return;
    }
    if (chosen_ != shown_ && pressed_ && QApplication::mouseButtons() != Qt::NoButton) {
        retry_.start(30);
        return;
    }
    if (chosen_ != shown_) {
        switchLayout();
    }
    for (QDockWidget* dock : std::exchange(waiting_, {})) {
        raise(*dock);
    }
}

void Layouts::switchLayout() {
    const QScopedValueRollback switching(switching_, true);
    const QPointer<QWidget> focused = window_.focusWidget();
    std::vector<QDockWidget*> staying;
    std::copy_if(calledUp_.begin(), calledUp_.end(), std::back_inserter(staying), isDockInView);
    window_.setUpdatesEnabled(false);
    store();
    shown_ = chosen_;
    load();
    for (QDockWidget* dock : staying) {
        raise(*dock);
    }
    if (shown_ == Layout::Debug) {
        calledUp_ = std::move(staying);
    }
    updateTitleBars_();
    window_.layout()->activate();
    window_.setUpdatesEnabled(true);
    if (focused && focused->isVisible() && std::ranges::none_of(entries_, [&](const DockEntry& entry) {
            return entry.dock->isAncestorOf(focused) && !isDockInView(entry.dock);
        })) {
        focused->setFocus();
    } else {
        (shown_ == Layout::Script ? script_->widget() : middle_.centralWidget())->setFocus();
    }
}

void Layouts::store() {
    dismissCalledUp();
    stateOf(shown_) = {window_.saveState(), middle_.saveState()};
}

void Layouts::load() {
    State state = stateOf(shown_);
    if (shown_ == Layout::Script && state.window.isEmpty()) {
        state.window = stateOf(Layout::Edit).window; // So that only the middle changes.
    }
    if (state.window.isEmpty() || !window_.restoreState(state.window)) {
        arrangeDocks(window_, entries_, shown_);
    }
    window_.layout()->activate();
    if (state.middle.isEmpty() || !middle_.restoreState(state.middle)) {
        script_->setFloating(false);
        middle_.addDockWidget(Qt::LeftDockWidgetArea, script_);
        script_->show(); // A hidden dock takes no size.
        middle_.centralWidget()->show();
        middle_.resizeDocks({script_}, {middle_.width() * 55 / 100}, Qt::Horizontal);
        middle_.layout()->activate();
    }
    script_->setVisible(shown_ == Layout::Script);
    fillMiddle();
}

void Layouts::fillMiddle() {
    middle_.centralWidget()->setVisible(shown_ != Layout::Script || script_->isFloating());
    middle_.layout()->activate();
}

void Layouts::leaveScript() {
    catchUp();
    if (chosen_ == Layout::Script) {
        choose(running_ ? Layout::Debug : Layout::Edit);
    }
}

/// Without the script pane, the Script layout would have an empty middle.
void Layouts::followScriptPane() {
    if (shown_ == Layout::Script && script_->isHidden()) {
        leaveScript();
    }
}

/// The second press of a double click begins no gesture.
bool Layouts::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        pressed_ = event->type() == QEvent::MouseButtonPress;
    }
    return false;
}

void Layouts::reset() {
    const QScopedValueRollback switching(switching_, true);
    dismissCalledUp();
    states_ = {};
    load();
}

void Layouts::restore(const QSettings& settings) {
    std::vector<QDockWidget*> docks;
    for (const DockEntry& entry : entries_) {
        if (entry.place == DockPlace::Centre) {
            script_ = entry.dock;
        } else {
            docks.push_back(entry.dock);
        }
    }
    for (std::size_t index = 0; index < states_.size(); ++index) {
        const QString key = layoutKeys.at(index);
        states_.at(index) = {settings.value(key).toByteArray(), settings.value(key + "Middle").toByteArray()};
    }
    // A saved state places only the docks that it knows, and must find the others in their places.
    arrangeDocks(window_, entries_, shown_);
    middle_.addDockWidget(Qt::LeftDockWidgetArea, script_);
    updateTitleBars_ = manageDockTabs(window_, std::move(docks));
    load();
    updateTitleBars_();
    connect(script_, &QDockWidget::topLevelChanged, this, &Layouts::fillMiddle);
    connect(script_->toggleViewAction(), &QAction::toggled, this, &Layouts::followScriptPane, Qt::QueuedConnection);
    window_.createWinId();
    window_.windowHandle()->installEventFilter(this);
}

void Layouts::save(QSettings& settings) {
    store();
    for (std::size_t index = 0; index < states_.size(); ++index) {
        const QString key = layoutKeys.at(index);
        settings.setValue(key, states_.at(index).window);
        settings.setValue(key + "Middle", states_.at(index).middle);
    }
}

} // namespace fw
