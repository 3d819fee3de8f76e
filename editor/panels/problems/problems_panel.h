#pragma once

#include "editor/model/document/scene_document.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/docks.h"
#include "editor/widgets/theme.h"

namespace fw {

class ScriptLibrary;

struct ProblemsContext {
    SceneDocument& document;
    Selection& selection;
    PlaySession& session;
    Navigator& navigator;
    const Theme& theme;
    Docks& docks;
};

void installProblems(const ProblemsContext& context, ScriptLibrary& scripts);

} // namespace fw
