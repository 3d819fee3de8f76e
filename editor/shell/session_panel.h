#pragma once

#include "editor/model/session/play_session.h"
#include "editor/shell/docks.h"

#include <QWidget>

class QHBoxLayout;
class QToolButton;
class QVBoxLayout;

namespace fw {

class Theme;

/// A dock's content that follows the run. It costs nothing while hidden, and refreshes only now and then during play.
class SessionPanel : public QWidget {
    Q_OBJECT

public:
    void dock(Docks& docks, const QString& name, const QString& title, DockPlace place, bool shown = true);

protected:
    SessionPanel(PlaySession& session, const Theme& theme, int playingIntervalMilliseconds = 120);

    virtual void refresh() = 0;
    /// There is another history, or none. Drop what refers to the old one; `refresh` follows, even while hidden.
    virtual void forgetRun() {}
    void invalidate();

    [[nodiscard]] PlaySession& session() const { return session_; }
    [[nodiscard]] QVBoxLayout& column() const { return *column_; }
    QHBoxLayout& addBar(); ///< A row of controls, below what was added before.
    QToolButton* addButton(QHBoxLayout& bar, const QString& name, const QString& icon, const QString& help);

private:
    void refreshIfStale();

    PlaySession& session_;
    const Theme& theme_;
    QVBoxLayout* column_;
    QTimer delay_;
    bool inView_ = false;
    bool stale_ = true;
};

} // namespace fw
