#pragma once

#include "editor/widgets/theme.h"

#include <QPlainTextEdit>

namespace fw {

/// Code with highlighting and marked lines. Its keys indent and comment as Lua does.
class CodeEditor final : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit CodeEditor(const Theme& theme, const QString& fileEnding = "lua");

    /// Unlike `toPlainText`, it keeps no-break spaces.
    [[nodiscard]] QString code() const;
    /// Keeps the cursor's line and the scroll position. The text before can be had back with undo.
    void replaceCode(const QString& code);

    // Lines count from 1.
    void goToFunction(const QString& name); ///< Stays put if it finds no definition.
    void goToLine(int line);
    void setErrorLine(int line); ///< 0 for none.
    [[nodiscard]] int errorLine() const { return errorLine_; }
    void setRunLine(int line, ThemeColor color); ///< Where the run stands; 0 for none.
    [[nodiscard]] int runLine() const { return runLine_; }
    [[nodiscard]] ThemeColor runColor() const { return runColor_; }
    void scrollToRunLine(); ///< Leaves the cursor alone, and the view too if the line is well within it.

    void setFound(std::vector<QTextCursor> found); ///< What a search has matched.

signals:
    void marksChanged();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void markLines();
    void breakLine();
    void changeLines(const std::function<QString(const QString&)>& change);
    void toggleComment();

    const Theme& theme_;
    std::vector<QTextCursor> found_;
    int errorLine_ = 0;
    int runLine_ = 0;
    ThemeColor runColor_ = &ThemeColors::warning;
};

} // namespace fw
