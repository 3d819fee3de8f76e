#pragma once

#include <filesystem>
#include <string>

namespace fw {

/// Absolute and without `.` and `..`, so that it outlasts a change of the working folder.
[[nodiscard]] std::filesystem::path fullPath(const std::filesystem::path& path);

/// By this ending a file manager knows a scene from other JSON.
inline constexpr auto sceneFileEnding = ".scene.json";
inline constexpr auto prefabFileEnding = ".prefab.json";

/// `level` for `level.scene.json`, `level.prefab.json`, `level.json` and `level`.
[[nodiscard]] std::filesystem::path sceneStem(const std::filesystem::path& file);

/// How a scene in that folder names the file.
[[nodiscard]] std::string scenePathTo(const std::filesystem::path& file, const std::filesystem::path& folder);

/// Makes a scene's path that starts in the folder `from` name the same file from the folder `to`.
void rebaseScenePath(std::string& path, const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace fw
