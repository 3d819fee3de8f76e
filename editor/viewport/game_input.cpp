#include "editor/viewport/game_input.h"

#include "editor/session/play_session.h"

#include <QKeyEvent>

namespace fw::gfx {
namespace {

bool isFunctionKey(int key) {
    return key >= Qt::Key_F1 && key <= Qt::Key_F35;
}

std::string portableKeyName(int key) {
    switch (key) {
    case Qt::Key_Shift:
        return "Shift";
    case Qt::Key_Control:
        return "Control";
    case Qt::Key_Alt:
        return "Alt";
    case Qt::Key_Meta:
        return "Meta";
    default:
        return QKeySequence(key).toString(QKeySequence::PortableText).toStdString();
    }
}

} // namespace

bool GameInput::claims(const QKeyEvent& event) const {
    return session_.mode() == PlaySession::Mode::Playing && !isFunctionKey(event.key()) &&
           !(event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
}

bool GameInput::sendKey(const QKeyEvent& event) {
    const quint32 physical = event.nativeScanCode() != 0 ? event.nativeScanCode() : static_cast<quint32>(event.key());
    if (event.isAutoRepeat()) {
        return held_.contains(physical);
    }
    if (event.type() == QEvent::KeyRelease) {
        const auto released = held_.extract(physical);
        return released && session_.sendKey({released.mapped(), false});
    }
    // While paused, Shift and Ctrl belong to the step keys.
    const bool modifier = event.key() >= Qt::Key_Shift && event.key() <= Qt::Key_Alt;
    const std::string name = portableKeyName(event.key());
    if (name.empty() || isFunctionKey(event.key()) || (modifier && session_.mode() != PlaySession::Mode::Playing) ||
        !session_.sendKey({name, true})) {
        return false;
    }
    held_[physical] = name;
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
    const auto share = [](qreal pixels, qreal whole) {
        return std::round(std::clamp(pixels / whole, 0.0, 1.0) * 1e4) / 1e4;
    };
    const QPointF at = event.position() - screen.topLeft();
    const MouseButton other = pressed == Qt::MiddleButton ? MouseButton::Middle : MouseButton::Right;
    return session_.sendMouse({pressed == Qt::LeftButton ? MouseButton::Left : other,
                               down,
                               {share(at.x(), screen.width()), share(at.y(), screen.height())}});
}

void GameInput::releaseAll() {
    held_.clear();
    session_.releaseDevices();
}

} // namespace fw::gfx
