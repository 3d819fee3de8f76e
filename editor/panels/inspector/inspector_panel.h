#pragma once

#include "editor/model/document/scene_document.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/scripts/script_library.h"
#include "editor/model/session/pins.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/shell/notices.h"
#include "editor/widgets/theme.h"

namespace fw {

class OpenProject;
class Tuning;

struct InspectorContext {
    SceneDocument& document;
    Selection& selection;
    PlaySession& session;
    ScriptLibrary& scripts;
    Navigator& navigator;
    Pins& pins;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
    Notices& notices;
    Tuning& tuning;
    OpenProject& project;
};

void installInspector(const InspectorContext& context);

} // namespace fw
