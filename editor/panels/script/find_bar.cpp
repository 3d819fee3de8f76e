#include "editor/panels/script/find_bar.h"

#include "editor/panels/script/code_editor.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace fw {
namespace {

QToolButton* searchOption(const QString& name, const QString& text, const QString& help) {
    QToolButton* button = toolButton({}, name, help);
    button->setText(text);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    button->setCheckable(true);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QLineEdit* searchField(const QString& name, const QString& placeholder, const QString& accessibleName) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(accessibleName);
    field->setMinimumWidth(60);
    return field;
}

QTextCursor cursorOver(const CodeEditor& editor, std::pair<int, int> span) {
    QTextCursor cursor(editor.document());
    cursor.setPosition(span.first);
    cursor.setPosition(span.second, QTextCursor::KeepAnchor);
    return cursor;
}

} // namespace

FindBar::FindBar(const Theme& theme)
    : find_(searchField("findText", tr("Find"), tr("Find in the script"))),
      replacement_(searchField("replaceText", tr("Replace with"), tr("Replace with"))),
      matchCase_(searchOption("findCase", "Aa", tr("Match case"))),
      wholeWord_(searchOption("findWord", tr("Word"), tr("Whole words only"))), count_(plainLabel({}, "dim")),
      replaceRow_(new QWidget) {
    count_->setObjectName("findCount");
    count_->setMinimumWidth(fontMetrics().horizontalAdvance(tr("%1 of %2").arg(99).arg(99)));
    count_->setAlignment(Qt::AlignCenter);
    layOutRow(replaceRow_,
              {{replacement_, 1},
               pushButton("replaceOne", tr("Replace"), [this] { replaceOne(); }),
               pushButton("replaceAll", tr("Replace All"), [this] { replaceAll(); })},
              {}, 4);
    QLayout* findRow = layOutRow(
        nullptr,
        {{find_, 1},
         count_,
         matchCase_,
         wholeWord_,
         iconButton(theme.icon("up"), "findPrevious", tr("Previous (Shift+Enter)"), [this] { step(false); }),
         iconButton(theme.icon("down"), "findNext", tr("Next (Enter)"), [this] { step(true); }),
         iconButton(theme.icon("close", &ThemeColors::dimText), "closeFind", tr("Close (Esc)"), [this] { dismiss(); })},
        {}, 2);
    layOutColumn(this, {findRow, replaceRow_}, {4, 3, 4, 3}, 3);
    setTabOrder(find_, replacement_);
    hide();

    const auto searchAgain = [this] {
        search();
        selectFrom(editor_ ? editor_->textCursor().selectionStart() : 0, true);
    };
    connect(find_, &QLineEdit::textEdited, this, searchAgain);
    connect(matchCase_, &QToolButton::toggled, this, searchAgain);
    connect(wholeWord_, &QToolButton::toggled, this, searchAgain);
}

void FindBar::setEditor(CodeEditor* editor) {
    if (editor_) {
        editor_->disconnect(this);
        editor_->setFound({});
    }
    editor_ = editor;
    if (editor != nullptr) {
        connect(editor, &QPlainTextEdit::textChanged, this, &FindBar::search);
        connect(editor, &QPlainTextEdit::selectionChanged, this, &FindBar::showCount);
    } else {
        hide();
    }
    search();
}

void FindBar::open(bool replacing) {
    if (!editor_) {
        return;
    }
    const QString selected = editor_->textCursor().selectedText();
    if (!selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator) && !selectedMatch()) {
        find_->setText(selected);
    }
    replaceRow_->setVisible(replacing);
    show();
    search();
    find_->setFocus();
    find_->selectAll();
}

void FindBar::dismiss() {
    if (editor_) {
        editor_->setFocus();
    }
    hide();
    search();
}

void FindBar::search() {
    if (isHidden() && matches_.empty()) {
        return;
    }
    matches_.clear();
    if (editor_ && !isHidden() && !find_->text().isEmpty()) {
        // Qt's own whole words would end at an underscore.
        const QRegularExpression pattern(QString(wholeWord_->isChecked() ? R"((?<!\w)%1(?!\w))" : "%1")
                                             .arg(QRegularExpression::escape(find_->text())),
                                         QRegularExpression::UseUnicodePropertiesOption |
                                             (matchCase_->isChecked() ? QRegularExpression::NoPatternOption
                                                                      : QRegularExpression::CaseInsensitiveOption));
        for (const QRegularExpressionMatch& match : pattern.globalMatch(editor_->code())) {
            matches_.emplace_back(match.capturedStart(), match.capturedEnd());
        }
    }
    if (editor_) {
        constexpr std::size_t mostMarked = 2000;
        std::vector<QTextCursor> found;
        for (std::size_t index = 0; index < std::min(matches_.size(), mostMarked); ++index) {
            found.push_back(cursorOver(*editor_, matches_[index]));
        }
        editor_->setFound(std::move(found));
    }
    replaceRow_->setEnabled(editor_ && !editor_->isReadOnly());
    showCount();
}

std::optional<std::size_t> FindBar::selectedMatch() const {
    const QTextCursor cursor = editor_ ? editor_->textCursor() : QTextCursor();
    const auto found = std::ranges::find(matches_, std::pair(cursor.selectionStart(), cursor.selectionEnd()));
    return found != matches_.end() ? std::optional<std::size_t>(found - matches_.begin()) : std::nullopt;
}

void FindBar::showCount() {
    if (const auto index = selectedMatch()) {
        count_->setText(tr("%1 of %2").arg(*index + 1).arg(matches_.size()));
    } else {
        count_->setText(find_->text().isEmpty() ? QString() : tr("%1 found").arg(matches_.size()));
    }
}

void FindBar::selectFrom(int position, bool forwards) {
    if (matches_.empty()) {
        return;
    }
    const auto next = static_cast<std::size_t>(
        std::ranges::lower_bound(matches_, position, {}, &std::pair<int, int>::first) - matches_.begin());
    editor_->setTextCursor(
        cursorOver(*editor_, matches_[(forwards ? next : next + matches_.size() - 1) % matches_.size()]));
}

void FindBar::step(bool forwards) {
    if (editor_) {
        selectFrom(forwards ? editor_->textCursor().selectionEnd() : editor_->textCursor().selectionStart(), forwards);
    }
}

void FindBar::replaceOne() {
    if (selectedMatch()) {
        editor_->insertPlainText(replacement_->text());
    }
    step(true);
}

void FindBar::replaceAll() {
    const auto spans = matches_;
    if (spans.empty()) {
        return;
    }
    QTextCursor whole(editor_->document());
    whole.beginEditBlock();
    // From the end, so that the earlier ones stay where they are.
    std::for_each(spans.rbegin(), spans.rend(),
                  [this](std::pair<int, int> span) { cursorOver(*editor_, span).insertText(replacement_->text()); });
    whole.endEditBlock();
    editor_->setFocus(); // Undo is then the script's.
    count_->setText(tr("%1 replaced").arg(spans.size()));
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        event->ignore();
    } else if (replacement_->hasFocus()) {
        replaceOne();
    } else {
        step(!event->modifiers().testFlag(Qt::ShiftModifier));
    }
}

} // namespace fw
