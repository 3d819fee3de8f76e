#pragma once

#include "editor/panels/scene_files/scene_files.h"

#include <filesystem>

namespace fw {

/// New, Open, Save, the recent files and the examples, with autosave and the watch on the disk.
void installSceneFiles(const SceneFilesContext& context);

/// Offers to recover unsaved work. Failing that it opens `file`; with none, the last scene or else the first example.
/// Returns the window that was given the file, or null if it could not be opened.
QWidget* openFirstScene(const SceneFilesContext& context, const std::filesystem::path& file);

} // namespace fw
