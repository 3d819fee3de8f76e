#pragma once

#include "editor/model/scripts/script_store.h"
#include "editor/panels/script/script_pane.h"

namespace fw {

/// Keeps line breakpoints on their lines, also in scripts that are not open: in a run that has an older text or other
/// names for a script, and when files move.
class BreakpointTracker final : public QObject {
public:
    /// Gives the text in the pane, if the script is open there.
    using OpenText = std::function<std::optional<QString>(const ScriptStore&)>;

    BreakpointTracker(const ScriptContext& context, OpenText openText);
    ~BreakpointTracker() override;

    void followMoves(const FileMoves& moves); ///< Once the document and the open scripts have.

private:
    [[nodiscard]] std::vector<breakOn::Line> runningLinesOf(const breakOn::Line& wanted) const;

    const ScriptContext context_;
    OpenText openText_;
    // As they were before the files moved.
    std::vector<Breakpoint> before_;
    std::filesystem::path folderBefore_;
};

} // namespace fw
