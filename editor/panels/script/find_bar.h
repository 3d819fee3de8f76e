#pragma once

#include "editor/widgets/theme.h"

#include <QPointer>
#include <QTextCursor>
#include <QWidget>

class QLabel;
class QLineEdit;
class QToolButton;

namespace fw {

class CodeEditor;

/// Finds and replaces plain text in one editor.
class FindBar final : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(const Theme& theme);

    void setEditor(CodeEditor* editor); ///< May be null.
    void open(bool replacing);          ///< With the selected text, if that is part of one line.
    void dismiss();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void search();
    void showCount();
    [[nodiscard]] std::optional<std::size_t> selectedMatch() const;
    void selectFrom(int position, bool forwards); ///< Goes round at the ends.
    void step(bool forwards);
    void replaceOne();
    void replaceAll();

    QPointer<CodeEditor> editor_;
    QLineEdit* find_;
    QLineEdit* replacement_;
    QToolButton* matchCase_;
    QToolButton* wholeWord_;
    QLabel* count_;
    QWidget* replaceRow_;
    std::vector<std::pair<int, int>> matches_; ///< The start and the end of each.
};

} // namespace fw
