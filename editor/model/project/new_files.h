#pragma once

#include <framewalk/result.h>

#include <filesystem>
#include <vector>

// Making files in a project. None of these replaces a file. All paths are full, and `folder` is the project's.

namespace fw {

class Registry;

/// `.scene.json` for `level.scene.json`, `.png` for `sky.png`.
[[nodiscard]] std::string endingOf(const std::filesystem::path& file);
/// `wish` if it is free, and else the like with a number: `coin-2.json`.
[[nodiscard]] std::filesystem::path unusedPath(const std::filesystem::path& wish);

/// With the bytes of a file under `resources`, such as `templates/script.lua`.
Result<void> createFromResource(const std::string& resource, const std::filesystem::path& file);

/// Copies files and folders into `target`, and gives the copies. A model brings its buffers and images.
[[nodiscard]] Result<std::vector<std::filesystem::path>> copyInto(const std::vector<std::filesystem::path>& files,
                                                                  const std::filesystem::path& target,
                                                                  const std::filesystem::path& folder,
                                                                  const Registry& registry);

} // namespace fw
