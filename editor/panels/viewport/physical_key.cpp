#include "editor/panels/viewport/physical_key.h"

#include "core/scene/keys.h"

#include <QKeyEvent>

#include <algorithm>

namespace fw::gfx {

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

} // namespace fw::gfx
