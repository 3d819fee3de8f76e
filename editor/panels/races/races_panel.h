#pragma once

#include "editor/model/document/scene_document.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/widgets/theme.h"

class QWidget;

namespace fw {

struct RacesContext {
    QWidget& window;
    SceneDocument& document;
    Selection& selection;
    PlaySession& session;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
};

/// Adds the Races dock and its command.
void installRacesPanel(const RacesContext& context);

} // namespace fw
