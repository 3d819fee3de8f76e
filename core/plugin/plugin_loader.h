#pragma once

#include <framewalk/registry.h>

#include <filesystem>

namespace fw {

/// Adds a plugin's components to the registry and gives their names; on an error it adds none. Naming the same
/// plugin twice is harmless. The library stays loaded until the process ends.
///
/// This runs native code: the path must come from the user, never from a scene.
[[nodiscard]] Result<std::vector<std::string>> loadPlugin(const std::filesystem::path& library, Registry& registry);

} // namespace fw
