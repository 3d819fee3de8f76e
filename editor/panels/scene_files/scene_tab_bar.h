#pragma once

#include "editor/panels/scene_files/scene_files.h"

namespace fw {

/// The tabs above the viewport.
void installSceneTabBar(const SceneFilesContext& context, SceneFiles& files);

} // namespace fw
