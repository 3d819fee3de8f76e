#pragma once

#include "editor/model/document/selection.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/docks.h"
#include "editor/shell/record_menu.h"
#include "editor/widgets/theme.h"

namespace fw {

struct CallsContext {
    Selection& selection;
    PlaySession& session;
    Navigator& navigator;
    const Theme& theme;
    Docks& docks;
    RecordMenu& recordMenu;
};

/// Adds the Calls dock, which lists the current frame's phases and records.
void installCallsPanel(const CallsContext& context);

} // namespace fw
