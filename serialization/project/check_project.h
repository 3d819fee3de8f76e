#pragma once

#include "core/check/project_names.h"
#include "serialization/project/project_file.h"

#include <framewalk/registry.h>

namespace fw {

/// Of all the scenes that load.
[[nodiscard]] ProjectNames namesInProject(const std::filesystem::path& folder, const Registry& registry);

struct CheckedFiles {
    std::vector<Diagnostic> problems;
    std::size_t count = 0;
};

/// All that is wrong with a scene, a prefab file, or a project: its own file and each scene, prefab file and script,
/// used or not. A fault of a file that many use is listed once.
[[nodiscard]] CheckedFiles checkFiles(const std::filesystem::path& fileOrProject, const Registry& registry);

} // namespace fw
