#include "editor/window/panels.h"

#include "editor/panels/breakpoints/breakpoints_panel.h"
#include "editor/panels/bugs/bugs_panel.h"
#include "editor/panels/calls/calls_panel.h"
#include "editor/panels/description/description_banner.h"
#include "editor/panels/game/game_commands.h"
#include "editor/panels/import/import_opener.h"
#include "editor/panels/input/input_panel.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/log/log_panel.h"
#include "editor/panels/pending/pending_panel.h"
#include "editor/panels/prefabs/prefabs_panel.h"
#include "editor/panels/problems/problems_panel.h"
#include "editor/panels/project/project_panel.h"
#include "editor/panels/run_files/run_files.h"
#include "editor/panels/scene_files/file_menu.h"
#include "editor/panels/script/script_pane.h"
#include "editor/panels/stack/stack_panel.h"
#include "editor/panels/timeline/timeline_panel.h"
#include "editor/panels/transport/transport.h"
#include "editor/panels/tree/tree_panel.h"
#include "editor/panels/tuning/tuning_banner.h"
#include "editor/panels/undo/undo_commands.h"
#include "editor/panels/viewport/viewport_panel.h"
#include "editor/panels/viewport/visibility_memory.h"
#include "editor/panels/why/why_panel.h"
#include "editor/window/main_window.h"
#include "editor/window/services.h"
#include "editor/window/window_commands.h"

namespace fw {

SceneFilesContext sceneFilesContext(Services& services) {
    const auto openWindow = [&services] { MainWindow::open(services.document.registry(), services.settings); };
    return {.window = services.window,
            .settings = services.settings,
            .document = services.document,
            .tabs = services.tabs,
            .project = services.project,
            .session = services.session,
            .theme = services.theme,
            .docks = services.docks,
            .commands = services.commands,
            .notices = services.notices,
            .openers = services.openers,
            .unsavedWork = services.unsavedWork,
            .openWindow = openWindow};
}

RunFilesContext runFilesContext(Services& services) {
    return {.window = services.window,
            .settings = services.settings,
            .document = services.document,
            .tabs = services.tabs,
            .session = services.session,
            .docks = services.docks,
            .commands = services.commands,
            .notices = services.notices,
            .openers = services.openers,
            .unsavedWork = services.unsavedWork,
            .exportPrompt = services.exportPrompt};
}

void installPanels(Services& services) {
    auto& [window, settings, document, tabs, selection, folding, visibility, project, session, tuning, scripts,
           navigator, pins, theme, commands, docks, notices, openers, unsavedWork, exportPrompt, recordMenu] = services;
    const UndoContext undo{document, theme, docks, commands, notices, unsavedWork};
    navigator.setSceneOpener([&services](const std::filesystem::path& file) { return services.openers.open(file); });

    // The order here is the order of menu entries and tabs.
    installSceneFiles(sceneFilesContext(services));
    installUndo(undo);
    installTree({document, selection, folding, session, navigator, theme, docks, commands, notices, visibility});
    installProjectPanel({window, settings, document, tabs, selection, project, session, navigator, theme, docks,
                         commands, notices, openers, unsavedWork});
    installDescription(document, theme, docks);
    installImport({window, tabs, notices, openers, unsavedWork});
    installViewport(
        {settings, document, selection, session, navigator, theme, docks, commands, notices, tuning, visibility});
    QObject::connect(&project, &OpenProject::filesMoved, &window,
                     [&services](const FileMoves& moves) { gfx::moveRememberedVisibility(services.settings, moves); });

    installScriptPane({window, settings, document, session, scripts, navigator, theme, docks, notices, unsavedWork,
                       project, commands});
    installInspector(
        {document, selection, session, scripts, navigator, pins, theme, docks, commands, notices, tuning, project});
    installPrefabs({window, document, selection, session, scripts, navigator, theme, docks, commands, notices});
    installUndoHistory(undo);

    installTransport({window, session, theme, docks, commands, notices});
    installTuning({tabs, session, scripts, theme, docks, commands, notices, openers});
    installTimeline({document, selection, folding, session, navigator, pins, theme, docks, commands, notices,
                     exportPrompt, recordMenu});
    installCallsPanel({selection, session, navigator, theme, docks, recordMenu});
    installPendingPanel({session, navigator, theme, docks, recordMenu});
    installWhyPanel({selection, session, navigator, pins, theme, docks, commands});
    installStackPanel({session, theme, docks, commands});
    installLogPanel({session, navigator, theme, docks, recordMenu});
    installBreakpointsPanel({document, selection, session, navigator, theme, docks, commands, notices});
    installInputPanel({document, selection, session, theme, docks});
    installBugsPanel({window, document, selection, session, scripts, navigator, theme, docks, commands});
    installRunFiles(runFilesContext(services));
    installGameCommands(
        {window, settings, document, tabs, session, docks, commands, notices, openers, unsavedWork, exportPrompt});
    installProblems({document, selection, session, scripts, navigator, theme, docks, services.project, services.tabs});

    installWindowCommands(services);
}

} // namespace fw
