#pragma once

#include <filesystem>

namespace fw {

class Workspace;

/// New, Open, Save, the recent files and the examples, with autosave and the watch on the disk.
void installFiles(Workspace& workspace);

/// Offers to recover unsaved work. Failing that it opens `file`; with none, the last scene or else the first example.
void openFirstScene(Workspace& workspace, const std::filesystem::path& file);

} // namespace fw
