#include "editor/panels/script/completion_popup.h"

#include "editor/panels/script/code_editor.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QScreen>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace fw {
namespace {

constexpr int completionRows = 8;
constexpr int longestCompletedUnasked = 200'000; ///< Letters. Reading a longer script would slow the typing.

/// The text in the colour of its kind, and then its detail.
class CompletionDelegate final : public QStyledItemDelegate {
public:
    CompletionDelegate(const Theme& theme, const Completions& shown, QObject* parent)
        : QStyledItemDelegate(parent), theme_(theme), shown_(shown) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {0, option.fontMetrics.height() + 4};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr std::array<ThemeColor, 5> tints{&ThemeColors::accent, &ThemeColors::text, &ThemeColors::special,
                                                  &ThemeColors::text, &ThemeColors::success};
        const Completion& item = shown_.items.at(static_cast<std::size_t>(index.row()));
        const bool current = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        if (current) {
            painter->fillRect(option.rect, theme_.colors().selection);
        }
        painter->setFont(option.font);
        QRect room = option.rect.adjusted(5, 0, -4, 0);
        const auto write = [&](const QString& text, ThemeColor color) {
            painter->setPen(theme_.colors().*color);
            painter->drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                              option.fontMetrics.elidedText(text, Qt::ElideRight, room.width()));
            room.setLeft(room.left() + option.fontMetrics.horizontalAdvance(text));
        };
        write(item.text, current ? &ThemeColors::text : tints.at(static_cast<std::size_t>(item.kind)));
        write(item.detail, &ThemeColors::dimText);
        painter->restore();
    }

private:
    const Theme& theme_;
    const Completions& shown_;
};

bool asksForCompletion(const QKeyEvent& event) {
    return event.key() == Qt::Key_Space && event.modifiers() == Qt::ControlModifier;
}

} // namespace

CompletionPopup::CompletionPopup(const Theme& theme, Completer& completer, CodeEditor& editor)
    : QFrame(&editor, Qt::ToolTip), completer_(completer), editor_(editor), list_(new QListWidget),
      help_(wrappedLabel({}, "dim")) {
    setObjectName("completionPopup");
    setAttribute(Qt::WA_ShowWithoutActivating);
    setRole(*this, "card");
    list_->setObjectName("completionList");
    list_->setAccessibleName(tr("Completions"));
    list_->setFont(editor.font());
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setFrameShape(NoFrame);
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setItemDelegate(new CompletionDelegate(theme, shown_, this));
    help_->setObjectName("completionHelp");
    help_->setContentsMargins(6, 3, 6, 3);
    layOutColumn(this, {list_, help_}, {1, 1, 1, 1});

    pause_.setSingleShot(true);
    pause_.setInterval(120);
    editor.installEventFilter(this);
    connect(&pause_, &QTimer::timeout, this, &CompletionPopup::propose);
    connect(list_, &QListWidget::itemClicked, this, &CompletionPopup::accept);
    connect(list_, &QListWidget::currentRowChanged, this, &CompletionPopup::showHelp);
    const auto leave = [this] {
        if (!typing_) {
            dismiss();
        }
    };
    connect(&editor, &QPlainTextEdit::cursorPositionChanged, this, leave);
    connect(editor.verticalScrollBar(), &QScrollBar::valueChanged, this, leave);
}

bool CompletionPopup::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide) {
        dismiss();
    } else if (event->type() == QEvent::ShortcutOverride && asksForCompletion(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    } else if (event->type() == QEvent::KeyPress && !typing_ && !editor_.isReadOnly()) {
        auto& key = *static_cast<QKeyEvent*>(event);
        if (takeKey(key)) {
            return true;
        }
        const bool types =
            !key.text().isEmpty() && key.text().front().isPrint() && key.modifiers() != Qt::ControlModifier;
        if (types || (key.key() == Qt::Key_Backspace && isVisible())) {
            const QScopedValueRollback guard(typing_, true);
            QCoreApplication::sendEvent(&editor_, event);
            asked_ = asked_ && (!types || key.text().front().isLetterOrNumber() || key.text() == "_");
            engaged_ = asked_;
            isVisible() ? propose() : pause_.start();
            return true;
        }
    }
    return false;
}

bool CompletionPopup::takeKey(const QKeyEvent& event) {
    if (asksForCompletion(event)) {
        asked_ = engaged_ = true;
        propose();
        return true;
    }
    if (!isVisible() || event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier | Qt::AltModifier)) {
        return false;
    }
    const int key = event.key();
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        engaged_ = true;
        list_->setCurrentRow((list_->currentRow() + (key == Qt::Key_Down ? 1 : list_->count() - 1)) % list_->count());
        showHelp();
    } else if (key == Qt::Key_Tab || (engaged_ && (key == Qt::Key_Return || key == Qt::Key_Enter))) {
        accept();
    } else if (key == Qt::Key_Escape) {
        dismiss();
    } else {
        return false;
    }
    return true;
}

void CompletionPopup::propose() {
    pause_.stop();
    const bool affordable = asked_ || editor_.document()->characterCount() < longestCompletedUnasked;
    Completions found =
        affordable ? completer_.complete(editor_.code(), editor_.textCursor().position()) : Completions();
    if (found.items.empty() || !(found.eager || asked_)) {
        return dismiss();
    }
    // After a word that could end a line, Enter must stay a line break.
    const QChar before = editor_.document()->characterAt(static_cast<int>(found.start) - 1);
    engaged_ = engaged_ || (found.eager && QStringLiteral(".:\"'").contains(before));
    list_->clear();
    shown_ = std::move(found);
    for (const Completion& item : shown_.items) {
        list_->addItem(item.text);
    }
    list_->setFixedHeight(list_->sizeHintForRow(0) * std::min(list_->count(), completionRows));
    list_->setCurrentRow(0);
    show();
}

void CompletionPopup::showHelp() {
    if (const int row = list_->currentRow(); row >= 0) {
        const QString& help = shown_.items.at(static_cast<std::size_t>(row)).help;
        help_->setText(!help.isEmpty() ? help : (engaged_ ? tr("Enter or Tab completes.") : tr("Tab completes.")));
        place();
    }
}

void CompletionPopup::place() {
    QTextCursor start = editor_.textCursor();
    start.setPosition(static_cast<int>(shown_.start));
    const QRect word = editor_.cursorRect(start).translated(editor_.viewport()->mapToGlobal(QPoint()));
    const QRect screen = editor_.screen()->availableGeometry();
    const int wide = std::min(editor_.fontMetrics().averageCharWidth() * 54, screen.width());
    const int high = list_->height() + help_->heightForWidth(wide - 2) + 4;
    setFixedSize(wide, high);
    move(std::clamp(word.left() - 6, screen.left(), screen.right() + 1 - wide),
         word.bottom() + high < screen.bottom() ? word.bottom() + 2 : word.top() - high - 1);
}

void CompletionPopup::accept() {
    const Completion item = shown_.items.at(static_cast<std::size_t>(list_->currentRow()));
    QTextCursor cursor = editor_.textCursor();
    cursor.setPosition(static_cast<int>(shown_.start), QTextCursor::KeepAnchor);
    QString text = item.text + item.suffix;
    if (item.kind == Completion::Kind::Name) {
        const QChar quote = editor_.document()->characterAt(static_cast<int>(shown_.start) - 1);
        text.replace('\\', "\\\\").replace('\n', "\\n").replace(quote, QString('\\') + quote);
    }
    cursor.insertText(text);
    editor_.setTextCursor(cursor);
    dismiss();
}

void CompletionPopup::dismiss() {
    pause_.stop();
    asked_ = engaged_ = false;
    hide();
}

} // namespace fw
