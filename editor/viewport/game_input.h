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

/// Passes the viewport's keys and mouse buttons to the run.
class GameInput {
public:
    explicit GameInput(PlaySession& session) : session_(session) {}

    /// Whether the game has first claim on the key, ahead of the editor's shortcuts. While it is playing it has on all
    /// but function keys and those with Ctrl, Alt or Meta.
    [[nodiscard]] bool claims(const QKeyEvent& event) const;

    // Each says whether the world took it.

    bool sendKey(const QKeyEvent& event);
    bool sendMouse(const QMouseEvent& event, const QRectF& screen);

    void releaseAll();

private:
    PlaySession& session_;
    /// By the physical key: with Shift pressed in between, a key comes up under another name than it went down.
    std::map<quint32, std::string> held_;
};

} // namespace fw::gfx
