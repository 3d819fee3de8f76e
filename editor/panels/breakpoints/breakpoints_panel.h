#pragma once

#include "editor/model/document/scene_document.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/shell/notices.h"
#include "editor/widgets/theme.h"

namespace fw {

struct BreakpointsContext {
    SceneDocument& document;
    Selection& selection;
    PlaySession& session;
    Navigator& navigator;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
    Notices& notices;
};

/// Adds the Breakpoints dock, and the commands that run to a breakpoint.
void installBreakpointsPanel(const BreakpointsContext& context);

} // namespace fw
