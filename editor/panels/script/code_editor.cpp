#include "editor/panels/script/code_editor.h"

#include "editor/panels/script/highlighter.h"

#include <QFontDatabase>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

namespace fw {
namespace {

constexpr auto indentUnit = u"  ";

QString indentOf(const QString& line) {
    const auto text = std::ranges::find_if(line, [](QChar it) { return it != ' ' && it != '\t'; });
    return line.left(text - line.begin());
}

QString unindented(const QString& line) {
    return line.mid(line.startsWith(indentUnit) ? 2 : std::min<qsizetype>(1, indentOf(line).size()));
}

bool isCommentKey(const QKeyEvent& event) {
    return event.key() == Qt::Key_Slash && event.modifiers().testFlag(Qt::ControlModifier);
}

} // namespace

CodeEditor::CodeEditor(const Theme& theme, const QString& fileEnding) : theme_(theme) {
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF());
    setFont(fixed);
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    setLineWrapMode(NoWrap);
    setFrameShape(NoFrame);
    highlightCode(theme, document(), fileEnding);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &CodeEditor::markLines);
    connect(&theme, &Theme::changed, this, &CodeEditor::markLines);
}

QString CodeEditor::code() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void CodeEditor::replaceCode(const QString& code) {
    const int line = textCursor().blockNumber();
    const int scrolled = verticalScrollBar()->value();
    QTextCursor cursor(document());
    cursor.select(QTextCursor::Document);
    cursor.insertText(code);
    setTextCursor(QTextCursor(document()->findBlockByNumber(std::min(line, blockCount() - 1))));
    verticalScrollBar()->setValue(scrolled);
}

void CodeEditor::goToLine(int line) {
    const QTextBlock block = document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1);
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + static_cast<int>(indentOf(block.text()).size()));
    setTextCursor(cursor);
    centerCursor();
}

void CodeEditor::goToFunction(const QString& name) {
    const QString word = QRegularExpression::escape(name);
    for (const char* pattern : {R"(^((?!--).)*\bfunction\s+%1\s*\()", R"(^((?!--).)*(?<![.:\w])%1\s*[,=])"}) {
        if (const QTextCursor found =
                document()->find(QRegularExpression(QString(pattern).arg(word)), 0, QTextDocument::FindCaseSensitively);
            !found.isNull()) {
            goToLine(found.blockNumber() + 1);
            return;
        }
    }
}

void CodeEditor::setErrorLine(int line) {
    errorLine_ = std::min(line, blockCount());
    markLines();
}

void CodeEditor::setRunLine(int line, ThemeColor color) {
    runLine_ = line;
    runColor_ = color;
    markLines();
}

void CodeEditor::scrollToRunLine() {
    const int rows = std::max(viewport()->height() / std::max(cursorRect().height(), 1), 1);
    const int row = runLine_ - 1 - verticalScrollBar()->value();
    const int spare = rows > 4 ? 1 : 0;
    if (runLine_ > 0 && (row < spare || row >= rows - spare)) {
        verticalScrollBar()->setValue(runLine_ - 1 - rows / 2);
    }
}

void CodeEditor::setFound(std::vector<QTextCursor> found) {
    found_ = std::move(found);
    markLines();
}

void CodeEditor::markLines() {
    QList<QTextEdit::ExtraSelection> marks;
    const auto mark = [&](int line, ThemeColor color, int alpha) {
        if (line > 0 && line <= blockCount()) {
            marks.append({QTextCursor(document()->findBlockByNumber(line - 1)), {}});
            marks.back().format.setBackground(withAlpha(theme_.colors().*color, alpha));
            marks.back().format.setProperty(QTextFormat::FullWidthSelection, true);
        }
    };
    if (const int line = textCursor().blockNumber() + 1; line != errorLine_ && runLine_ == 0) {
        mark(line, &ThemeColors::accent, 45);
    }
    if (errorLine_ != runLine_) {
        mark(errorLine_, &ThemeColors::error, 45);
    }
    mark(runLine_, runColor_, 60);
    for (const QTextCursor& match : found_) {
        marks.append({match, {}});
        marks.back().format.setBackground(withAlpha(theme_.colors().warning, 80));
    }
    setExtraSelections(marks);
    emit marksChanged();
}

bool CodeEditor::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && isCommentKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QPlainTextEdit::event(event);
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    scrollToRunLine();
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    const int key = isReadOnly() ? Qt::Key_unknown : event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        breakLine();
    } else if (key == Qt::Key_Tab && !textCursor().hasSelection()) {
        insertPlainText(QString::fromUtf16(indentUnit));
    } else if (key == Qt::Key_Tab) {
        changeLines([](const QString& line) { return line.isEmpty() ? line : QString::fromUtf16(indentUnit) + line; });
    } else if (key == Qt::Key_Backtab) {
        changeLines(unindented);
    } else if (key == Qt::Key_Slash && isCommentKey(*event)) {
        toggleComment();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void CodeEditor::breakLine() {
    static const QRegularExpression opener(R"((\b(then|do|else|repeat)|\bfunction\b[^()]*\([^()]*\)|\{)\s*$)");
    static const QRegularExpression closer(R"(^\s*(end\b|else\b|elseif\b|until\b|\}))");
    QTextCursor cursor = textCursor();
    cursor.beginEditBlock();
    cursor.removeSelectedText();
    QString line = cursor.block().text().left(cursor.positionInBlock());
    // A closing word that was typed at its block's depth moves out now.
    const QString above = cursor.block().previous().text();
    const qsizetype depth = indentOf(above).size() + (opener.match(above).hasMatch() ? 2 : 0);
    if (closer.match(line).hasMatch() && indentOf(line).size() == depth) {
        line = unindented(line);
        cursor.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
        cursor.insertText(line);
    }
    cursor.insertText('\n' + indentOf(line) + QString::fromUtf16(opener.match(line).hasMatch() ? indentUnit : u""));
    cursor.endEditBlock();
    setTextCursor(cursor);
}

void CodeEditor::changeLines(const std::function<QString(const QString&)>& change) {
    QTextCursor cursor = textCursor();
    const bool wasSelected = cursor.hasSelection();
    const int start = document()->findBlock(cursor.selectionStart()).position();
    cursor.setPosition(cursor.selectionEnd() - (wasSelected ? 1 : 0));
    cursor.movePosition(QTextCursor::EndOfBlock);
    cursor.setPosition(start, QTextCursor::KeepAnchor);
    QStringList lines = cursor.selectedText().split(QChar::ParagraphSeparator);
    std::transform(lines.begin(), lines.end(), lines.begin(), change);
    cursor.insertText(lines.join('\n'));
    if (wasSelected) {
        cursor.setPosition(start, QTextCursor::KeepAnchor);
    }
    setTextCursor(cursor);
}

void CodeEditor::toggleComment() {
    static const QRegularExpression comment(R"(^(\s*)-- ?)");
    const bool isCommented = comment.match(document()->findBlock(textCursor().selectionStart()).text()).hasMatch();
    changeLines([isCommented](QString line) {
        return isCommented ? line.replace(comment, "\\1") : line.insert(indentOf(line).size(), "-- ");
    });
}

} // namespace fw
