#pragma once

#include "editor/model/document/scene_document.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/docks.h"
#include "editor/widgets/theme.h"

namespace fw {

struct InputContext {
    SceneDocument& document;
    Selection& selection;
    PlaySession& session;
    const Theme& theme;
    Docks& docks;
};

/// Adds the Input dock, which sets the coming frame's keys, length and requests.
void installInputPanel(const InputContext& context);

} // namespace fw
