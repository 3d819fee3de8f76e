#pragma once

#include <framewalk/result.h>
#include <framewalk/scene.h>

#include <map>

class QSettings;

namespace fw {

/// The full path of each copy, by the path that the scene gave.
using ScriptCopies = std::map<std::string, std::filesystem::path>;

/// Examples and opened runs have their files below the editor's own folder, where no user would look for them.
[[nodiscard]] bool isLent(const std::filesystem::path& file, const QSettings& settings);

/// Copies the lent scripts beside `sceneFile`, and makes the scene use the copies. It overwrites nothing: if a name is
/// taken, they go into a folder of their own.
[[nodiscard]] Result<ScriptCopies> copyLentScripts(Scene& scene, const QSettings& settings,
                                                   const std::filesystem::path& sceneFile);

} // namespace fw
