#pragma once

#include "editor/model/document/scene_document.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/scripts/script_library.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/docks.h"
#include "editor/shell/notices.h"
#include "editor/shell/unsaved_work.h"
#include "editor/widgets/theme.h"

class QSettings;
class QWidget;

namespace fw {

class Commands;
class OpenProject;

struct ScriptContext {
    QWidget& window;
    QSettings& settings;
    SceneDocument& document;
    PlaySession& session;
    ScriptLibrary& scripts;
    Navigator& navigator;
    const Theme& theme;
    Docks& docks;
    Notices& notices;
    UnsavedWork& unsavedWork;
    OpenProject& project;
    Commands& commands;
};

/// Adds the Script dock, which stays hidden until a script is opened.
void installScriptPane(const ScriptContext& context);

} // namespace fw
