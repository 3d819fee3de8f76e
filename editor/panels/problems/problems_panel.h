#pragma once

#include "editor/model/document/scene_document.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/scripts/script_library.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/docks.h"
#include "editor/widgets/theme.h"

namespace fw {

class OpenProject;
class SceneTabs;

struct ProblemsContext {
    SceneDocument& document;
    Selection& selection;
    PlaySession& session;
    ScriptLibrary& scripts;
    Navigator& navigator;
    const Theme& theme;
    Docks& docks;
    OpenProject& project;
    const SceneTabs& tabs;
};

void installProblems(const ProblemsContext& context);

} // namespace fw
