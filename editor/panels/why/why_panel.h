#pragma once

#include "editor/model/document/selection.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/session/pins.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/widgets/theme.h"

namespace fw {

struct WhyContext {
    Selection& selection;
    PlaySession& session;
    Navigator& navigator;
    Pins& pins;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
};

/// Adds the Why dock and its command.
void installWhyPanel(const WhyContext& context);

} // namespace fw
