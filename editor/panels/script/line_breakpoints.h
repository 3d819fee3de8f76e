#pragma once

#include "editor/model/scripts/script_store.h"
#include "editor/panels/script/script_pane.h"

namespace fw {

class CodeEditor;
class ScriptMargin;

/// The breakpoints of one open script: it shows and edits them in the margin, and moves them with their lines.
class LineBreakpoints final : public QObject {
public:
    /// The editor owns it.
    LineBreakpoints(const ScriptContext& context, const ScriptStore& store, CodeEditor& editor, ScriptMargin& margin);

private:
    [[nodiscard]] int lineOf(const Breakpoint& breakpoint) const; ///< 0 unless it is in this script.
    [[nodiscard]] std::optional<Breakpoint> at(int line) const;
    /// The line that a click on that one means. 0, with a notice, if there is none.
    [[nodiscard]] int targetOf(int clicked) const;
    void put(int line, const std::optional<Breakpoint>& breakpoint); ///< In place of the one that is there.
    void toggle(int clicked);
    void showMenu(int clicked, QPoint globalPosition);
    void editCondition(int line);
    void follow();
    void showDots();

    const ScriptContext context_;
    const ScriptStore& store_;
    CodeEditor& editor_;
    ScriptMargin& margin_;
    // The script's name and text that the breakpoints refer to. The name is empty while its scene is not in front.
    std::string name_;
    QString code_;
};

} // namespace fw
