#pragma once

#include "editor/model/document/folding.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/session/pins.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/shell/export_prompt.h"
#include "editor/shell/notices.h"
#include "editor/shell/record_menu.h"
#include "editor/widgets/theme.h"

namespace fw {

struct TimelineContext {
    SceneDocument& document;
    Selection& selection;
    Folding& folding;
    PlaySession& session;
    Navigator& navigator;
    Pins& pins;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
    Notices& notices;
    ExportPrompt& exportPrompt;
    RecordMenu& recordMenu;
};

void installTimeline(const TimelineContext& context);

} // namespace fw
