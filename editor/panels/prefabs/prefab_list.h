#pragma once

#include "editor/panels/prefabs/prefabs_context.h"

class QWidget;

namespace fw {

class ScriptLibrary;

/// The document's prefabs, to be dragged out, opened and renamed.
[[nodiscard]] QWidget* makePrefabList(const PrefabsContext& context, ScriptLibrary& scripts);

} // namespace fw
