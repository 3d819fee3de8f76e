#pragma once

#include <framewalk/result.h>
#include <framewalk/scene.h>

// A saved run of a project holds modules and later scenes, which scripts name from the project's folder.

namespace fw {

/// Whether the scene of an opened run, saved by itself, would no longer find some of them.
[[nodiscard]] bool needsItsProject(const Scene& scene);

/// Makes a project in a new or empty folder, with the run's other scenes and their prefab files. Gives the file to save
/// the scene to, which then brings the rest.
[[nodiscard]] Result<std::filesystem::path> startProjectOfRun(const Scene& scene, const std::filesystem::path& folder);

} // namespace fw
