#pragma once

#include "serialization/project/check_project.h"

namespace fw {

/// The names in the project that the scene belongs to. None for a lone scene, or one that came in a saved run.
[[nodiscard]] inline std::optional<ProjectNames> namesInProjectOf(const Scene& scene, const Registry& registry) {
    const auto folder = scene.folder.empty() || !scene.sandbox.empty() ? std::nullopt : findProjectFolder(scene.folder);
    return folder ? std::optional(namesInProject(*folder, registry)) : std::nullopt;
}

} // namespace fw
