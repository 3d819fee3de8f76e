#pragma once

#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/widgets/theme.h"

namespace fw {

struct StackContext {
    PlaySession& session;
    const Theme& theme;
    Docks& docks;
    Commands& commands; ///< It must have the steps by line already.
};

/// Adds the Stack dock, which stays hidden until the run stops on a line.
void installStackPanel(const StackContext& context);

} // namespace fw
