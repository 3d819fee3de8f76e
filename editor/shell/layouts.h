#pragma once

#include "editor/shell/default_layouts.h"

#include <QTimer>
#include <array>
#include <functional>

namespace fw {

/// Keeps an arrangement of the docks for each `Layout`, and chooses among them as the user goes.
///
/// A switch waits while a mouse button is held. A dock that a layout for editing leaves out can be called up for a
/// while: it stays through switches for as long as it is in view, and is never saved.
class Layouts final : public QObject {
    Q_OBJECT

public:
    /// `middle` holds the viewport and the script pane.
    Layouts(QMainWindow& window, QMainWindow& middle, const std::vector<DockEntry>& entries);

    [[nodiscard]] Layout chosen() const { return chosen_; }
    void choose(Layout layout);
    /// A run starts in Debug. Its end returns to where the user was, unless they have moved on.
    void setRunning(bool running);
    void bringForward(QDockWidget& dock);
    void keep(QDockWidget& dock); ///< Makes one that was called up a part of the layout.
    void dismissCalledUp();
    void leaveScript(); ///< For a layout that shows the viewport.

    void reset(); ///< Returns all three to their defaults.
    void restore(const QSettings& settings);
    void save(QSettings& settings);

signals:
    void changed(); ///< `chosen`

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct State {
        QByteArray window;
        QByteArray middle;
    };

    [[nodiscard]] State& stateOf(Layout layout) { return states_.at(static_cast<std::size_t>(layout)); }
    void catchUp();
    void switchLayout();
    void store();
    void load();
    void fillMiddle();
    void followScriptPane();
    void raise(QDockWidget& dock);

    QMainWindow& window_;
    QMainWindow& middle_;
    const std::vector<DockEntry>& entries_;
    QDockWidget* script_ = nullptr;
    std::function<void()> updateTitleBars_;
    std::array<State, 3> states_;
    Layout shown_ = Layout::Edit;
    Layout chosen_ = Layout::Edit;
    Layout beforeRun_ = Layout::Edit;
    bool running_ = false;
    bool runEnded_ = false; ///< The return waits a moment, since another run may start at once.
    bool switching_ = false;
    bool pressed_ = false;
    std::vector<QDockWidget*> waiting_; ///< To be brought forward after the switch.
    std::vector<QDockWidget*> calledUp_;
    std::vector<std::pair<QDockWidget*, int>> heightsBeforeCallUp_; ///< Of the docks that were in view at the bottom.
    QTimer retry_;
};

} // namespace fw
