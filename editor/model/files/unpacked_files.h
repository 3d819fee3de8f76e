#pragma once

#include <framewalk/registry.h>

#include <map>

class QSettings;

// Examples and opened runs are unpacked below the editor's own folder, where no user would look for their files.

namespace fw {

[[nodiscard]] bool isUnpacked(const std::filesystem::path& file, const QSettings& settings);
/// Also true of a scene into which objects were pasted from an example or a run.
[[nodiscard]] bool usesUnpackedFiles(const Scene& scene, const QSettings& settings);

struct FileCopies {
    /// By the path that the scene gave, the path from the scene's new folder.
    std::map<std::string, std::string> newPaths;
    /// The old paths of copies that had to go elsewhere and that no component names, so a script may.
    std::vector<std::string> movedFromScripts;
};

/// Copies the unpacked files that the scene needs beside `sceneFile`, and finds places for its prefabs' files, which
/// saving will write. It overwrites nothing: if a name is taken, the files go into a folder of their own.
[[nodiscard]] Result<FileCopies> copyUnpackedFiles(const Scene& scene, const Registry& registry,
                                                   const QSettings& settings, const std::filesystem::path& sceneFile);

} // namespace fw
