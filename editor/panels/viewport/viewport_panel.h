#pragma once

#include "editor/model/document/scene_document.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/shell/notices.h"
#include "editor/widgets/theme.h"

class QSettings;

namespace fw {

class Tuning;
class Visibility;

struct ViewportContext {
    QSettings& settings;
    SceneDocument& document;
    Selection& selection;
    PlaySession& session;
    Navigator& navigator;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
    Notices& notices;
    Tuning& tuning;
    Visibility& visibility;
};

/// Puts the viewport and its toolbar in the middle of the window, and its commands in the View menu.
void installViewport(const ViewportContext& context);

} // namespace fw
