#include "editor/window/panels.h"

#include "editor/debugger/install.h"
#include "editor/panels/import/import_opener.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/prefabs/prefabs_panel.h"
#include "editor/panels/problems/problems_panel.h"
#include "editor/panels/scene_files/file_menu.h"
#include "editor/panels/script/script_pane.h"
#include "editor/panels/timeline/timeline_panel.h"
#include "editor/panels/tree/tree_panel.h"
#include "editor/panels/undo/undo_commands.h"
#include "editor/panels/viewport/viewport_panel.h"
#include "editor/session/install.h"
#include "editor/window/window_commands.h"

namespace fw {

void installPanels(Workspace& workspace) {
    // The order here is the order of menu entries and tabs.

    // Files and the tree.
    installFiles(workspace);
    installUndo(workspace);
    installTree(workspace);
    installDescription(workspace);
    installImport(workspace);

    // The viewport.
    installViewport(workspace);

    // Inspecting.
    ScriptLibrary& scripts = installScriptPane(workspace);
    installInspector(workspace, scripts);
    installPrefabs(workspace, scripts);
    installHistory(workspace);

    // Playing and debugging.
    installTransport(workspace);
    installTimeline(workspace);
    installCallsPanel(workspace);
    installPendingPanel(workspace);
    installWhyPanel(workspace);
    installLogPanel(workspace);
    installBreakpointsPanel(workspace);
    installInputPanel(workspace);
    installRacesPanel(workspace);
    installRunFiles(workspace);

    // Problems stand behind the timeline.
    installProblems(workspace, scripts);

    // The window itself.
    installWindowCommands(workspace);
}

} // namespace fw
