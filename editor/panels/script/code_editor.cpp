#include "editor/panels/script/code_editor.h"

#include "editor/panels/script/lua_highlighter.h"

#include <QFontDatabase>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

namespace fw {
namespace {

constexpr int gutterPadding = 8;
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

CodeEditor::CodeEditor(const Theme& theme) : theme_(theme), gutter_(new QWidget(this)) {
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF());
    setFont(fixed);
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    setLineWrapMode(NoWrap);
    setFrameShape(NoFrame);
    highlightLua(theme, document());
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEditor::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, [this] { gutter_->update(); });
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

void CodeEditor::markLines() {
    QList<QTextEdit::ExtraSelection> marks;
    const auto mark = [&](const QTextBlock& block, const QColor& color) {
        marks.append({QTextCursor(block), {}});
        marks.back().format.setBackground(withAlpha(color, 45));
        marks.back().format.setProperty(QTextFormat::FullWidthSelection, true);
    };
    if (textCursor().blockNumber() + 1 != errorLine_) {
        mark(textCursor().block(), theme_.colors().accent);
    }
    if (errorLine_ > 0 && errorLine_ <= blockCount()) {
        mark(document()->findBlockByNumber(errorLine_ - 1), theme_.colors().error);
    }
    setExtraSelections(marks);
    gutter_->update();
}

void CodeEditor::placeGutter() {
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 99))) + 2 * gutterPadding;
    setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(0, 0, width, viewport()->height());
}

void CodeEditor::paintGutter() {
    const ThemeColors& colors = theme_.colors();
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), colors.panel);
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF area = blockBoundingGeometry(block).translated(contentOffset());
        if (area.top() > gutter_->height()) {
            break;
        }
        const int line = block.blockNumber() + 1;
        painter.setPen(line == errorLine_ ? colors.error
                                          : (block == textCursor().block() ? colors.text : colors.dimText));
        painter.drawText(QRectF(0, area.top(), gutter_->width() - gutterPadding, area.height()), Qt::AlignRight,
                         QString::number(line));
    }
}

bool CodeEditor::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && isCommentKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QPlainTextEdit::event(event);
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == gutter_ && event->type() == QEvent::Paint) {
        paintGutter();
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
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
