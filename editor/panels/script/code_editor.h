#pragma once

#include "editor/widgets/theme.h"

#include <QPlainTextEdit>

namespace fw {

/// Lua text with line numbers, highlighting and indentation.
class CodeEditor final : public QPlainTextEdit {
public:
    explicit CodeEditor(const Theme& theme);

    /// Unlike `toPlainText`, it keeps no-break spaces.
    [[nodiscard]] QString code() const;
    /// Keeps the cursor's line and the scroll position. The text before can be had back with undo.
    void replaceCode(const QString& code);

    // Lines count from 1.
    void goToFunction(const QString& name); ///< Stays put if it finds no definition.
    void goToLine(int line);
    void setErrorLine(int line); ///< 0 for none.

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void placeGutter();
    void paintGutter();
    void markLines();
    void breakLine();
    void changeLines(const std::function<QString(const QString&)>& change);
    void toggleComment();

    const Theme& theme_;
    QWidget* gutter_;
    int errorLine_ = 0;
};

} // namespace fw
