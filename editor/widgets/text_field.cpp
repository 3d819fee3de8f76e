#include "editor/widgets/text_field.h"

#include "editor/widgets/plain_text.h"

#include <QKeyEvent>
#include <QStyleOptionFrame>
#include <QStylePainter>
#include <QToolTip>
#include <utility>

namespace fw {
namespace {

constexpr int moreThanAnyFieldShows = 2000; // Characters.

} // namespace

TextField::TextField(std::function<void(const QString&)> committed) : committed_(std::move(committed)) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMaxLength(std::numeric_limits<int>::max());
    setAcceptDrops(false); // A dropped file is for the row or the panel, and is not text.
    connect(this, &QLineEdit::editingFinished, this, &TextField::commit);
}

void TextField::display(const QString& text) {
    if (std::exchange(displayed_, text) == text || isModified()) {
        return;
    }
    const bool allSelected = hasSelectedText() && selectionLength() == this->text().size();
    const int cursor = hasFocus() ? cursorPosition() : 0;
    setText(text);
    allSelected ? selectAll() : setCursorPosition(cursor);
}

void TextField::revert() {
    setText(displayed_);
    setCursorPosition(0);
}

QSize TextField::minimumSizeHint() const {
    return {28, QLineEdit::minimumSizeHint().height()};
}

bool TextField::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && overflows()) {
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(),
                           plainToolTip(text().left(moreThanAnyFieldShows)), this);
        return true;
    }
    if (event->type() != QEvent::ShortcutOverride) {
        return QLineEdit::event(event);
    }
    auto* key = static_cast<QKeyEvent*>(event);
    if (!isModified() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) {
        event->ignore(); // With nothing typed, these keys act on the scene.
        return false;
    }
    if (isModified() && key->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    const bool handled = QLineEdit::event(event);
    const bool isFunctionKey = key->key() >= Qt::Key_F1 && key->key() <= Qt::Key_F35;
    const bool isCommand = key->modifiers().testFlag(Qt::ControlModifier) && key->key() < Qt::Key_Escape;
    if (!event->isAccepted() && (isFunctionKey || isCommand)) {
        commit();
    }
    return handled;
}

void TextField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        revert();
        return;
    }
    QLineEdit::keyPressEvent(event);
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        selectAll();
        event->accept();
    }
}

void TextField::paintEvent(QPaintEvent* event) {
    if (hasFocus() || !overflows()) {
        QLineEdit::paintEvent(event);
        return;
    }
    QStylePainter painter(this);
    QStyleOptionFrame option;
    initStyleOption(&option);
    painter.drawPrimitive(QStyle::PE_PanelLineEdit, option);
    const QRect area = textArea();
    const QString start = shortenedTo(area.width());
    painter.drawItemText(area, Qt::AlignVCenter | Qt::TextSingleLine, palette(), isEnabled(), start, QPalette::Text);
}

QString TextField::shortenedTo(int width) const {
    return fontMetrics().elidedText(text().left(moreThanAnyFieldShows), Qt::ElideRight, width);
}

QRect TextField::textArea() const {
    constexpr int inset = 2; // QLineEdit's own.
    QStyleOptionFrame option;
    initStyleOption(&option);
    return style()
        ->subElementRect(QStyle::SE_LineEditContents, &option, this)
        .marginsRemoved(textMargins())
        .adjusted(inset, 0, 0, 0);
}

bool TextField::overflows() const {
    return fontMetrics().horizontalAdvance(text().left(moreThanAnyFieldShows)) > textArea().width();
}

void TextField::commit() {
    if (isModified()) {
        // If the text is refused or comes to the same value, nothing is displayed anew.
        const QString typed = text();
        revert();
        committed_(typed);
    }
}

} // namespace fw
