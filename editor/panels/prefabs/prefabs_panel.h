#pragma once

#include "editor/model/document/scene_document.h"
#include "editor/model/navigation/navigator.h"
#include "editor/model/scripts/script_library.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/shell/notices.h"
#include "editor/widgets/theme.h"

class QWidget;

namespace fw {

struct PrefabsContext {
    QWidget& window;
    SceneDocument& document;
    Selection& selection;
    PlaySession& session;
    ScriptLibrary& scripts;
    Navigator& navigator;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
    Notices& notices;
};

/// The list of prefabs, the banner of a prefab that is being edited, and their menu entries.
void installPrefabs(const PrefabsContext& context);

// Its part, in prefab_list.cpp.

/// The document's prefabs, to be dragged out, opened and renamed.
[[nodiscard]] QWidget* makePrefabList(const PrefabsContext& context);

} // namespace fw
