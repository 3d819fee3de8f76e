#include "editor/shell/session_panel.h"

#include "editor/widgets/theme.h"
#include "editor/widgets/widgets.h"

#include <QDockWidget>

namespace fw {

SessionPanel::SessionPanel(PlaySession& session, const Theme& theme, int playingIntervalMilliseconds)
    : session_(session), theme_(theme), column_(layOutColumn(this)) {
    delay_.setSingleShot(true);
    delay_.setInterval(playingIntervalMilliseconds);
    connect(&delay_, &QTimer::timeout, this, &SessionPanel::refreshIfStale);
    connect(&session, &PlaySession::momentChanged, this, &SessionPanel::invalidate);
    connect(&theme, &Theme::changed, this, &SessionPanel::invalidate);
    connect(&session, &PlaySession::historyReplaced, this, [this] {
        forgetRun();
        if (!inView_) {
            refresh();
        }
    });
}

void SessionPanel::dock(Docks& docks, const QString& name, const QString& title, DockPlace place, bool shown) {
    // A dock behind another tab still counts as visible to Qt; only this signal tells whether it can be seen.
    connect(docks.add(name, title, this, place, shown), &QDockWidget::visibilityChanged, this, [this](bool visible) {
        inView_ = visible;
        refreshIfStale();
    });
}

void SessionPanel::invalidate() {
    stale_ = true;
    const PlaySession::Mode mode = session().mode();
    if (mode != PlaySession::Mode::Playing && mode != PlaySession::Mode::Replaying) {
        refreshIfStale();
    } else if (!delay_.isActive()) {
        delay_.start();
    }
}

QHBoxLayout& SessionPanel::addBar() {
    QHBoxLayout* bar = layOutRow(nullptr, {}, {6, 2, 4, 2}, 3);
    column_->addLayout(bar);
    return *bar;
}

QToolButton* SessionPanel::addButton(QHBoxLayout& bar, const QString& name, const QString& icon, const QString& help) {
    QToolButton* button = toolButton(theme_.icon(icon), name, help);
    button->setAutoRaise(true);
    bar.addWidget(button);
    return button;
}

void SessionPanel::refreshIfStale() {
    if (inView_ && std::exchange(stale_, false)) {
        refresh();
    }
}

} // namespace fw
