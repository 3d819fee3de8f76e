#include "editor/model/session/long_frame_watch.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QTimer>
#include <QWindow>
#include <algorithm>

namespace fw {

bool LongFrameWatch::poll() {
    constexpr qint64 longFrameMilliseconds = 500;
    constexpr qint64 pollIntervalMilliseconds = 20;
    if (!clock_.isValid()) {
        clock_.start();
    }
    if (interrupted_ || clock_.elapsed() < (isLong_ ? pollIntervalMilliseconds : longFrameMilliseconds)) {
        return interrupted_;
    }
    insideFrame_ = true;
    if (!std::exchange(isLong_, true)) {
        emit longChanged(true);
    }
    QCoreApplication::instance()->installEventFilter(this);
    QCoreApplication::processEvents();
    QCoreApplication::instance()->removeEventFilter(this);
    insideFrame_ = false;
    clock_.start();
    return interrupted_;
}

void LongFrameWatch::finish() {
    clock_.invalidate();
    interrupted_ = false;
    for (auto& [receiver, event] : std::exchange(held_, {})) {
        if (receiver && event->type() == QEvent::Close) {
            // Not with the window as the context: it would pass the queued call on to its widget.
            QTimer::singleShot(0, this, [window = QPointer(qobject_cast<QWindow*>(receiver))] {
                if (window) {
                    window->close();
                }
            });
        } else if (receiver) {
            QCoreApplication::postEvent(receiver, event.release());
        }
    }
    if (std::exchange(isLong_, false)) {
        emit longChanged(false);
    }
}

bool LongFrameWatch::isAllowed(const QObject* receiver, const QEvent& event) const {
    const auto* mouse = dynamic_cast<const QMouseEvent*>(&event);
    return std::ranges::any_of(allowed_, [&](const Control& control) {
        if (mouse == nullptr || !control.isHit) {
            return control.object == receiver;
        }
        return control.object && control.isHit(receiver, mouse->globalPosition().toPoint());
    });
}

bool LongFrameWatch::eventFilter(QObject* receiver, QEvent* event) {
    switch (event->type()) {
    case QEvent::Timer: // A timer event that is filtered out is sent again later.
        return qobject_cast<QTimer*>(receiver) != nullptr;
    case QEvent::ContextMenu:
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::Drop:
        return true;
    case QEvent::Close:
        if (const auto* window = qobject_cast<QWindow*>(receiver); window == nullptr || window->type() != Qt::Window) {
            return false; // Such as a tool tip.
        }
        interrupt();
        held_.emplace_back(receiver, event->clone());
        event->ignore();
        return true;
    case QEvent::KeyPress:
        if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            interrupt();
            return true;
        }
        [[fallthrough]];
    case QEvent::KeyRelease:
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
    case QEvent::Wheel:
    case QEvent::Resize:
        // Any other receiver got the event through its window, where it was filtered already, or from a layout.
        if (!receiver->isWindowType()) {
            return false;
        }
        [[fallthrough]];
    case QEvent::Shortcut:
        if (isAllowed(receiver, *event)) {
            return false;
        }
        held_.emplace_back(receiver, event->clone());
        return true;
    default:
        return false;
    }
}

} // namespace fw
