#pragma once

#include "editor/model/document/folding.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/document/visibility.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/shell/notices.h"
#include "editor/widgets/theme.h"

namespace fw {

struct TreeContext {
    SceneDocument& document;
    Selection& selection;
    Folding& folding;
    PlaySession& session;
    Navigator& navigator;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
    Notices& notices;
    Visibility& visibility;
};

} // namespace fw
