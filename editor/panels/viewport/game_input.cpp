#include "editor/panels/viewport/game_input.h"

#include "core/scene/keys.h"
#include "editor/model/session/play_session.h"

#include <QAction>
#include <QKeyEvent>

#include <algorithm>

namespace fw::gfx {
namespace {

/// Tells two keys of one name apart.
quint32 codeOf(const QKeyEvent& event) {
    return event.nativeScanCode() != 0 ? event.nativeScanCode() : static_cast<quint32>(event.key());
}

bool isModifier(std::string_view name) {
    return name == "Shift" || name == "Control" || name == "Alt" || name == "Meta";
}

DVec2 placeOnScreen(QPointF pixel, const QRectF& screen) {
    const auto share = [](qreal pixels, qreal whole) {
        return std::round(std::clamp(pixels / whole, 0.0, 1.0) * 1e4) / 1e4;
    };
    const QPointF at = pixel - screen.topLeft();
    return {share(at.x(), screen.width()), share(at.y(), screen.height())};
}

/// The last one in the queue. None if it is not there.
std::optional<std::size_t> queuedIndexOf(const PlaySession& session, const KeyInput& key) {
    for (std::size_t index = session.queued().size(); index-- > 0;) {
        if (session.queued()[index] == Input(key)) {
            return index;
        }
    }
    return std::nullopt;
}

} // namespace

std::string_view physicalKeyName(const QKeyEvent& event) {
#ifdef Q_OS_LINUX
    // Under both X11 and Wayland, Qt gives XKB's key code, which is 8 more than the kernel's.
    const auto keys = keyboardKeys();
    if (const auto key = std::ranges::find(keys, qint64{event.nativeScanCode()} - 8, &Key::code); key != keys.end()) {
        return key->name;
    }
#endif
    // A key that a program sent has no place, only a meaning.
    switch (event.key()) {
    case Qt::Key_Shift:
        return "Shift";
    case Qt::Key_Control:
        return "Control";
    case Qt::Key_Alt:
        return "Alt";
    case Qt::Key_Meta:
        return "Meta";
    case Qt::Key_Backtab:
        return "Tab";
    default:
        return keyNameFor(QKeySequence(event.key()).toString(QKeySequence::PortableText).toStdString());
    }
}

bool GameInput::claims(const QKeyEvent& event) const {
    if (!session_.canAct() || isDebuggerKey(physicalKeyName(event))) {
        return false;
    }
    // A breakpoint may pause the run while the user is holding keys.
    return session_.mode() == PlaySession::Mode::Playing || held_.contains(codeOf(event)) ||
           actionSharing(event) != nullptr ||
           std::ranges::any_of(held_, [](const auto& key) { return isModifier(key.second); });
}

QAction* GameInput::actionSharing(const QKeyEvent& event) const {
    const auto found = std::ranges::find(sharing_, QKeySequence(event.keyCombination()), &QAction::shortcut);
    return found != sharing_.end() ? *found : nullptr;
}

bool GameInput::takeTap(const QKeyEvent& event) {
    QAction* action = event.type() == QEvent::KeyRelease && !event.isAutoRepeat() ? actionSharing(event) : nullptr;
    if (action == nullptr) {
        return false;
    }
    if (const auto held = held_.find(codeOf(event)); held != held_.end()) {
        const std::string name = held->second;
        if (!queuedIndexOf(session_, {name, true})) {
            return false;
        }
        sendKey(event);
        for (const bool down : {false, true}) {
            if (const auto index = queuedIndexOf(session_, {name, down})) {
                session_.withdraw(*index);
            }
        }
    }
    action->trigger();
    return true;
}

bool GameInput::sendKey(const QKeyEvent& event) {
    if (event.isAutoRepeat()) {
        return held_.contains(codeOf(event));
    }
    if (event.type() == QEvent::KeyRelease) {
        const auto released = held_.extract(codeOf(event));
        const auto isTwin = [&](const auto& key) { return key.second == released.mapped(); };
        return released && (std::ranges::any_of(held_, isTwin) || session_.sendKey({released.mapped(), false}));
    }
    // While paused, the modifiers belong to the step keys and the editor's shortcuts.
    const std::string name(physicalKeyName(event));
    if (name.empty() || isDebuggerKey(name) || (isModifier(name) && session_.mode() != PlaySession::Mode::Playing) ||
        !session_.sendKey({name, true})) {
        return false;
    }
    held_[codeOf(event)] = name;
    return true;
}

bool GameInput::sendMouse(const QMouseEvent& event, const QRectF& screen) {
    const Qt::MouseButton pressed = event.button();
    if (pressed != Qt::LeftButton && pressed != Qt::MiddleButton && pressed != Qt::RightButton) {
        return false;
    }
    const bool down = event.type() != QEvent::MouseButtonRelease;
    if (down && !screen.contains(event.position())) {
        return false;
    }
    const MouseButton other = pressed == Qt::MiddleButton ? MouseButton::Middle : MouseButton::Right;
    return session_.sendMouse(
        {pressed == Qt::LeftButton ? MouseButton::Left : other, down, placeOnScreen(event.position(), screen)});
}

void GameInput::sendClick(QPointF pixel, const QRectF& screen) {
    for (const bool down : {true, false}) {
        session_.sendMouse({MouseButton::Left, down, placeOnScreen(pixel, screen)});
    }
}

void GameInput::releaseAll() {
    held_.clear();
    session_.releaseDevices();
}

} // namespace fw::gfx
