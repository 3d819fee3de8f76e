#pragma once

#include "editor/model/document/folding.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/document/scene_tabs.h"
#include "editor/model/document/visibility.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/project/open_project.h"
#include "editor/model/scripts/script_library.h"
#include "editor/model/session/pins.h"
#include "editor/model/session/play_session.h"
#include "editor/model/tuning/tuning.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/shell/export_prompt.h"
#include "editor/shell/file_openers.h"
#include "editor/shell/notices.h"
#include "editor/shell/record_menu.h"
#include "editor/shell/unsaved_work.h"
#include "editor/widgets/theme.h"

class QMainWindow;
class QSettings;

namespace fw {

/// All that one window's panels share. Only this folder sees it whole: each panel is given the members that it uses.
/// It outlives every widget of the window.
struct Services {
    Services(QMainWindow& mainWindow, const Registry& registry, QSettings& userSettings);

    QMainWindow& window;
    QSettings& settings;

    SceneDocument document;
    SceneTabs tabs{document};
    Selection& selection = document.selection();
    Folding folding;
    Visibility visibility;
    OpenProject project{document};
    PlaySession session{tabs};
    Tuning tuning{session};
    ScriptLibrary scripts{document};
    Navigator navigator{document, session};
    Pins pins{document, session};

    Theme theme;
    Commands commands{window, selection, theme};
    Docks docks{window};
    Notices notices;
    FileOpeners openers;
    UnsavedWork unsavedWork;
    ExportPrompt exportPrompt;
    RecordMenu recordMenu;
};

} // namespace fw
