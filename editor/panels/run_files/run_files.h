#pragma once

#include "editor/model/document/scene_tabs.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/shell/export_prompt.h"
#include "editor/shell/file_openers.h"
#include "editor/shell/notices.h"
#include "editor/shell/unsaved_work.h"

class QSettings;
class QWidget;

namespace fw {

struct RunFilesContext {
    QWidget& window;
    QSettings& settings;
    SceneDocument& document;
    SceneTabs& tabs;
    PlaySession& session;
    Docks& docks;
    Commands& commands;
    Notices& notices;
    FileOpeners& openers;
    UnsavedWork& unsavedWork;
    ExportPrompt& exportPrompt;
};

/// Adds saving, exporting and opening runs, and opening recordings and traces.
void installRunFiles(const RunFilesContext& context);

} // namespace fw
