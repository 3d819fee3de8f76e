#pragma once

#include "editor/model/scripts/completion.h"
#include "editor/widgets/theme.h"

#include <QFrame>
#include <QTimer>

class QLabel;
class QListWidget;

namespace fw {

class CodeEditor;

/// The list of completions under an editor's cursor. It never takes the focus. Tab takes its row, and Enter does only
/// once the user has asked for the list or moved in it: so a line can be typed as if it were not there.
class CompletionPopup final : public QFrame {
    Q_OBJECT

public:
    CompletionPopup(const Theme& theme, Completer& completer, CodeEditor& editor); ///< The editor owns it.

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool takeKey(const QKeyEvent& event);
    void propose();
    void showHelp();
    void place();
    void accept();
    void dismiss();

    Completer& completer_;
    CodeEditor& editor_;
    QListWidget* list_;
    QLabel* help_;
    QTimer pause_; ///< It opens once the typing rests.
    Completions shown_;
    bool asked_ = false;   ///< With Ctrl+Space.
    bool engaged_ = false; ///< Enter takes the row.
    bool typing_ = false;  ///< The editor is handling a key that may go on with the word.
};

} // namespace fw
