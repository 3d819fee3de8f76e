#pragma once

#include "editor/model/navigation/navigator.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/docks.h"
#include "editor/shell/record_menu.h"
#include "editor/widgets/theme.h"

namespace fw {

struct PendingContext {
    PlaySession& session;
    Navigator& navigator;
    const Theme& theme;
    Docks& docks;
    RecordMenu& recordMenu;
};

/// Adds the Pending dock.
void installPendingPanel(const PendingContext& context);

} // namespace fw
