#pragma once

#include "editor/model/document/scene_document.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/shell/notices.h"
#include "editor/shell/unsaved_work.h"
#include "editor/widgets/theme.h"

namespace fw {

struct UndoContext {
    SceneDocument& document;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
    Notices& notices;
    UnsavedWork& unsavedWork;
};

void installUndo(const UndoContext& context);        ///< The Undo and Redo commands.
void installUndoHistory(const UndoContext& context); ///< The dock that lists the steps.

} // namespace fw
