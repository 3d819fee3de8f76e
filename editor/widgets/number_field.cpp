#include "editor/widgets/number_field.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <cmath>

namespace fw {
namespace {

constexpr int pixelsPerStep = 2;

double stepFactor(Qt::KeyboardModifiers modifiers) {
    if (modifiers.testFlag(Qt::ShiftModifier)) {
        return 0.1;
    }
    return modifiers.testFlag(Qt::ControlModifier) ? 10 : 1;
}

} // namespace

NumberField::NumberField(const Theme& theme, Handlers handlers)
    : TextField(handlers.typed), theme_(theme), handlers_(std::move(handlers)) {
    setTyping(false);
}

void NumberField::setPrefix(const QString& letter, ThemeColor color) {
    prefix_ = letter;
    prefixColor_ = color;
    updateMargins();
}

void NumberField::setSuffix(const QString& unit) {
    suffix_ = unit;
    updateMargins();
}

void NumberField::updateMargins() {
    const auto widthOf = [&](const QString& text) { return fontMetrics().horizontalAdvance(text); };
    setTextMargins(prefix_.isEmpty() ? 0 : widthOf(prefix_) + 1, 0, widthOf(suffix_), 0);
}

void NumberField::addHandle(QWidget& handle) {
    handle.installEventFilter(this);
    handle.setCursor(Qt::SizeHorCursor);
}

bool NumberField::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::FocusIn:
        setTyping(static_cast<QFocusEvent*>(event)->reason() != Qt::MouseFocusReason);
        break;
    case QEvent::FocusOut:
        endDrag(true);
        setTyping(false);
        break;
    case QEvent::Hide:
        endDrag(true);
        break;
    case QEvent::ShortcutOverride:
        if (drag_) {
            event->accept();
            return true;
        }
        break;
    case QEvent::KeyPress:
        if (handleKey(*static_cast<QKeyEvent*>(event))) {
            return true;
        }
        break;
    default:
        break;
    }
    return handleMouse(*event, !typing_) || TextField::event(event);
}

bool NumberField::eventFilter(QObject* /*watched*/, QEvent* event) {
    return handleMouse(*event, true);
}

bool NumberField::handleMouse(QEvent& event, bool mayStart) {
    const auto mouse = [&]() -> const QMouseEvent& { return static_cast<const QMouseEvent&>(event); };
    if (event.type() == QEvent::MouseButtonPress && mouse().button() == Qt::LeftButton && mayStart && !isReadOnly()) {
        setFocus(Qt::MouseFocusReason);
        drag_ = Drag{.lastX = mouse().globalPosition().toPoint().x()};
    } else if (event.type() == QEvent::MouseMove && drag_) {
        moveDrag(mouse());
    } else if (event.type() == QEvent::MouseButtonRelease && drag_) {
        const bool wasClick = !drag_->scrubbing;
        endDrag(true);
        if (wasClick) {
            setTyping(true);
            selectAll();
        } else {
            clearFocus(); // So that W, E and R go on choosing tools.
        }
    } else {
        return false;
    }
    return true;
}

bool NumberField::handleKey(QKeyEvent& event) {
    if (drag_) {
        if (event.key() == Qt::Key_Escape) {
            endDrag(false);
            clearFocus();
        }
        return true;
    }
    if (isReadOnly() || (event.key() != Qt::Key_Up && event.key() != Qt::Key_Down)) {
        return false;
    }
    emit editingFinished();
    handlers_.nudged((event.key() == Qt::Key_Up ? 1 : -1) * stepFactor(event.modifiers()));
    selectAll();
    return true;
}

void NumberField::moveDrag(const QMouseEvent& event) {
    if (!drag_) {
        return;
    }
    Drag& drag = *drag_;
    const int distance = event.globalPosition().toPoint().x() - drag.lastX;
    if (!drag.scrubbing && std::abs(distance) >= QApplication::startDragDistance() / 2) {
        drag.scrubbing = true;
        handlers_.scrubbed(Gesture::Began);
    }
    if (const int whole = distance / pixelsPerStep; drag.scrubbing && whole != 0) {
        const double steps = whole * stepFactor(event.modifiers());
        drag.lastX += whole * pixelsPerStep;
        drag.steps += steps;
        handlers_.nudged(steps);
    }
}

void NumberField::endDrag(bool keep) {
    // Steps round the value, so stepping back would not restore it. A drag that ends where it began is cancelled.
    if (const auto drag = std::exchange(drag_, std::nullopt); drag && drag->scrubbing) {
        handlers_.scrubbed(keep && std::abs(drag->steps) > 1e-6 ? Gesture::Committed : Gesture::Cancelled);
    }
}

void NumberField::setTyping(bool typing) {
    typing_ = typing;
    setCursor(typing ? Qt::IBeamCursor : Qt::SizeHorCursor);
}

QString NumberField::shortenedTo(int width) const {
    bool isNumber = false;
    const double number = text().toDouble(&isNumber);
    for (int decimals = 6; isNumber && decimals > 0; --decimals) {
        if (QString rounded = QString::number(number, 'f', decimals);
            fontMetrics().horizontalAdvance(rounded) <= width) {
            return rounded;
        }
    }
    return TextField::shortenedTo(width);
}

void NumberField::paintEvent(QPaintEvent* event) {
    TextField::paintEvent(event);
    QPainter painter(this);
    const QRect inside = rect().adjusted(4, 0, -4, 0);
    painter.setPen(theme_.colors().*prefixColor_);
    painter.drawText(inside, Qt::AlignLeft | Qt::AlignVCenter, prefix_);
    painter.setPen(theme_.colors().dimText);
    painter.drawText(inside, Qt::AlignRight | Qt::AlignVCenter, suffix_);
}

} // namespace fw
