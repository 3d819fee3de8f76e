#pragma once

#include "editor/panels/scene_files/scene_files.h"

#include <filesystem>

namespace fw {

/// New, Open, Save, the recent files, the examples and the tabs, with autosave and the watch on the disk.
void installSceneFiles(const SceneFilesContext& context);

/// Offers to recover unsaved work, and opens `file`; false if it cannot. With none, it opens the tabs that were open
/// last, or else the first example. A project gets those of its own tabs back.
bool openFirstScene(const SceneFilesContext& context, const std::filesystem::path& file);

} // namespace fw
