#pragma once

#include "editor/model/scripts/script_store.h"
#include "editor/panels/script/script_pane.h"

class QHelpEvent;
class QLabel;

namespace fw {

class CodeEditor;

/// Shows the run in one open script: the line that it stands on, its error, and the values under the mouse.
class RunMarker final : public QObject {
public:
    /// The editor owns it.
    RunMarker(const ScriptContext& context, const ScriptStore& store, CodeEditor& editor, QLabel& note);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] bool holds(const Source& source) const;
    [[nodiscard]] QString errorShown() const;
    void compareTexts();
    void markLine();
    void showValue(const QHelpEvent& event) const;

    const ScriptContext context_;
    const ScriptStore& store_;
    CodeEditor& editor_;
    QLabel& note_;
    std::optional<QString> otherText_; ///< What the run has, if that differs from the editor's text.
};

} // namespace fw
