#pragma once

#include <QRectF>

#include <map>
#include <string>
#include <vector>

class QAction;
class QKeyEvent;
class QMouseEvent;

namespace fw {
class PlaySession;
}

namespace fw::gfx {

/// The name of the key by its place, whatever the layout and the modifiers. Empty if it has none.
[[nodiscard]] std::string_view physicalKeyName(const QKeyEvent& event);

/// Passes the viewport's keys and mouse buttons to the run.
class GameInput {
public:
    explicit GameInput(PlaySession& session) : session_(session) {}

    /// Whether the game has first claim on the key, ahead of the editor's shortcuts. While it is playing it has on all
    /// but the debugger's.
    [[nodiscard]] bool claims(const QKeyEvent& event) const;

    /// In a run the action's key stays the game's, since one holds W and steps. `takeTap` tells the other use.
    void shareKeyWith(QAction& action) { sharing_.push_back(&action); }
    /// If that is the release of a shared key, and no frame has had its press, it takes the key back from the game and
    /// triggers the action.
    bool takeTap(const QKeyEvent& event);

    // Each says whether the world took it.

    bool sendKey(const QKeyEvent& event);
    bool sendMouse(const QMouseEvent& event, const QRectF& screen);

    void sendClick(QPointF pixel, const QRectF& screen); ///< A press and a release of the left button.
    void releaseAll();

private:
    [[nodiscard]] QAction* actionSharing(const QKeyEvent& event) const; ///< Null if there is none.

    std::vector<QAction*> sharing_;
    PlaySession& session_;
    std::map<quint32, std::string> held_; ///< Names by key code. The two Shift keys, for one, share a name.
};

} // namespace fw::gfx
