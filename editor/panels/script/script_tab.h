#pragma once

#include "editor/model/scripts/script_store.h"
#include "editor/panels/script/script_pane.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QPushButton;

namespace fw {

class CodeEditor;

[[nodiscard]] ScriptStore storeAt(const ScriptContext& context, const ScriptPlace& place);

/// One open script. What is typed goes to its store after a short pause; if that cannot be, it stays here, and the tab
/// says why.
class ScriptTab final : public QWidget {
    Q_OBJECT

public:
    ScriptTab(const ScriptContext& context, ScriptStore store);

    [[nodiscard]] const ScriptStore& store() const { return store_; }
    [[nodiscard]] CodeEditor& editor() const { return *editor_; }
    [[nodiscard]] bool hasUnsavedText() const;

    /// False if there is still unsaved text.
    bool flush();
    /// Takes up a change in the store. False if the script is gone, and nothing would be lost with this tab.
    bool follow();
    /// Takes the file's new place, and updates the paths in text that is not saved yet. Call `follow` afterwards.
    void followMoves(const FileMoves& moves);
    void followId(const ChangedIds& ids) { store_.followId(ids); }
    /// Asks for a file and writes the text there. A component's own source is then replaced by that file.
    bool saveToFile();

signals:
    void unsavedChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void layOut(QWidget& margin, QLabel& runNote);
    [[nodiscard]] std::string typedText() const;
    void adopt(const std::string& source);
    void resolveConflict(bool keepMine);
    void createFile();
    void showWarning(const QString& text);
    void showStatus();
    void shareDraft();

    const ScriptContext context_;
    ScriptStore store_;
    CodeEditor* editor_;
    QWidget* warning_;
    QLabel* warningText_;
    QPushButton* keepMine_;
    QPushButton* takeTheirs_;
    QPushButton* create_;
    QLabel* status_;
    QTimer debounce_;
    std::string stored_; ///< What the store held when it was last read or written.
    int errorLine_ = 0;
    int undoStepsWithTheirs_ = 0; ///< With fewer undo steps, the user has undone the store's latest change.
    bool undidTheirs_ = false;
    bool conflict_ = false;
    bool awaitsConsent_ = false; ///< The file would have to be created outside the scene's folder.
    bool saving_ = false;
};

} // namespace fw
