#pragma once

#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/shell/notices.h"
#include "editor/widgets/theme.h"

class QWidget;

namespace fw {

struct TransportContext {
    QWidget& window;
    PlaySession& session;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
    Notices& notices;
};

/// Adds play, stop and the steps to the Play menu and the toolbar, with the position and a replay's progress.
void installTransport(const TransportContext& context);

} // namespace fw
