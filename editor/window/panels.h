#pragma once

#include "editor/panels/run_files/run_files.h"
#include "editor/panels/scene_files/scene_files.h"

namespace fw {

struct Services;

/// Adds every panel and command to a new window.
void installPanels(Services& services);

[[nodiscard]] SceneFilesContext sceneFilesContext(Services& services);
[[nodiscard]] RunFilesContext runFilesContext(Services& services);

} // namespace fw
