#pragma once

#include <framewalk/scene_file.h>

namespace fw {

/// As `parseScene`, for a scene with that `Scene::sandbox`.
[[nodiscard]] Result<LoadedScene> parseSceneInSandbox(std::string bytes, const Registry& registry, std::string name,
                                                      const std::filesystem::path& folder,
                                                      const std::filesystem::path& sandbox);

} // namespace fw
