#include "editor/window/panels.h"

#include "editor/panels/breakpoints/breakpoints_panel.h"
#include "editor/panels/calls/calls_panel.h"
#include "editor/panels/description/description_banner.h"
#include "editor/panels/import/import_opener.h"
#include "editor/panels/input/input_panel.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/log/log_panel.h"
#include "editor/panels/pending/pending_panel.h"
#include "editor/panels/prefabs/prefabs_panel.h"
#include "editor/panels/problems/problems_panel.h"
#include "editor/panels/races/races_panel.h"
#include "editor/panels/run_files/run_files.h"
#include "editor/panels/scene_files/file_menu.h"
#include "editor/panels/script/script_pane.h"
#include "editor/panels/timeline/timeline_panel.h"
#include "editor/panels/transport/transport.h"
#include "editor/panels/tree/tree_panel.h"
#include "editor/panels/undo/undo_commands.h"
#include "editor/panels/viewport/viewport_panel.h"
#include "editor/panels/why/why_panel.h"
#include "editor/window/main_window.h"
#include "editor/window/services.h"
#include "editor/window/window_commands.h"

namespace fw {

SceneFilesContext sceneFilesContext(Services& services) {
    const auto openWindow = [&services](const std::filesystem::path& file) -> QWidget& {
        MainWindow& other = MainWindow::open(services.document.registry(), services.settings);
        if (!file.empty()) {
            other.services().openers.open(file);
        }
        return other;
    };
    return {.window = services.window,
            .settings = services.settings,
            .document = services.document,
            .selection = services.selection,
            .folding = services.folding,
            .session = services.session,
            .theme = services.theme,
            .commands = services.commands,
            .notices = services.notices,
            .openers = services.openers,
            .unsavedWork = services.unsavedWork,
            .openWindow = openWindow};
}

void installPanels(Services& services) {
    // The order here is the order of menu entries and tabs.
    const UndoContext undo{.document = services.document,
                           .theme = services.theme,
                           .docks = services.docks,
                           .commands = services.commands,
                           .notices = services.notices,
                           .unsavedWork = services.unsavedWork};

    installSceneFiles(sceneFilesContext(services));
    installUndo(undo);
    installTree({.document = services.document,
                 .selection = services.selection,
                 .folding = services.folding,
                 .session = services.session,
                 .navigator = services.navigator,
                 .theme = services.theme,
                 .docks = services.docks,
                 .commands = services.commands,
                 .notices = services.notices});
    installDescription(services.document, services.theme, services.docks);
    installImport({.window = services.window,
                   .document = services.document,
                   .notices = services.notices,
                   .openers = services.openers,
                   .unsavedWork = services.unsavedWork});
    installViewport({.settings = services.settings,
                     .document = services.document,
                     .selection = services.selection,
                     .session = services.session,
                     .navigator = services.navigator,
                     .theme = services.theme,
                     .docks = services.docks,
                     .commands = services.commands,
                     .notices = services.notices});

    installScriptPane({.window = services.window,
                       .settings = services.settings,
                       .document = services.document,
                       .session = services.session,
                       .navigator = services.navigator,
                       .theme = services.theme,
                       .docks = services.docks,
                       .notices = services.notices,
                       .unsavedWork = services.unsavedWork},
                      services.scripts);
    installInspector({.document = services.document,
                      .selection = services.selection,
                      .session = services.session,
                      .navigator = services.navigator,
                      .theme = services.theme,
                      .docks = services.docks,
                      .commands = services.commands,
                      .notices = services.notices},
                     services.scripts);
    installPrefabs({.window = services.window,
                    .document = services.document,
                    .selection = services.selection,
                    .session = services.session,
                    .navigator = services.navigator,
                    .theme = services.theme,
                    .docks = services.docks,
                    .commands = services.commands,
                    .notices = services.notices},
                   services.scripts);
    installUndoHistory(undo);

    installTransport({.window = services.window,
                      .session = services.session,
                      .theme = services.theme,
                      .docks = services.docks,
                      .commands = services.commands,
                      .notices = services.notices});
    installTimeline({.document = services.document,
                     .selection = services.selection,
                     .folding = services.folding,
                     .session = services.session,
                     .navigator = services.navigator,
                     .theme = services.theme,
                     .docks = services.docks,
                     .commands = services.commands,
                     .notices = services.notices,
                     .exportPrompt = services.exportPrompt,
                     .recordMenu = services.recordMenu});
    installCallsPanel({.selection = services.selection,
                       .session = services.session,
                       .navigator = services.navigator,
                       .theme = services.theme,
                       .docks = services.docks,
                       .recordMenu = services.recordMenu});
    installPendingPanel({.session = services.session,
                         .navigator = services.navigator,
                         .theme = services.theme,
                         .docks = services.docks,
                         .recordMenu = services.recordMenu});
    installWhyPanel({.selection = services.selection,
                     .session = services.session,
                     .navigator = services.navigator,
                     .theme = services.theme,
                     .docks = services.docks,
                     .commands = services.commands});
    installLogPanel({.session = services.session,
                     .navigator = services.navigator,
                     .theme = services.theme,
                     .docks = services.docks,
                     .recordMenu = services.recordMenu});
    installBreakpointsPanel({.document = services.document,
                             .selection = services.selection,
                             .session = services.session,
                             .navigator = services.navigator,
                             .theme = services.theme,
                             .docks = services.docks,
                             .commands = services.commands,
                             .notices = services.notices});
    installInputPanel({.document = services.document,
                       .selection = services.selection,
                       .session = services.session,
                       .theme = services.theme,
                       .docks = services.docks});
    installRacesPanel({.window = services.window,
                       .document = services.document,
                       .selection = services.selection,
                       .session = services.session,
                       .theme = services.theme,
                       .docks = services.docks,
                       .commands = services.commands});
    installRunFiles({.window = services.window,
                     .settings = services.settings,
                     .document = services.document,
                     .session = services.session,
                     .docks = services.docks,
                     .commands = services.commands,
                     .notices = services.notices,
                     .openers = services.openers,
                     .unsavedWork = services.unsavedWork,
                     .exportPrompt = services.exportPrompt});
    installProblems({.document = services.document,
                     .selection = services.selection,
                     .session = services.session,
                     .navigator = services.navigator,
                     .theme = services.theme,
                     .docks = services.docks},
                    services.scripts);

    installWindowCommands(services);
}

} // namespace fw
