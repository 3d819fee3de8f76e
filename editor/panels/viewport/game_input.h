#pragma once

#include <QRectF>

#include <map>
#include <string>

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

    // Each says whether the world took it.

    bool sendKey(const QKeyEvent& event);
    bool sendMouse(const QMouseEvent& event, const QRectF& screen);

    void releaseAll();

private:
    PlaySession& session_;
    std::map<quint32, std::string> held_; ///< Names by key code. The two Shift keys, for one, share a name.
};

} // namespace fw::gfx
