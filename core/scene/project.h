#pragma once

#include <framewalk/value.h>

#include <filesystem>

namespace fw {

inline constexpr std::string_view projectFileName = "framewalk.json";

/// A folder of scenes and all that they use, marked by a `framewalk.json`.
struct Project {
    std::string name;
    std::string start; ///< The first scene's path from the folder.
    Fields unknown{};
    Comments comments{};
    std::filesystem::path folder{}; ///< Not saved.

    bool operator==(const Project&) const = default;
};

/// The nearest project's folder at or above that one, with links resolved.
[[nodiscard]] std::optional<std::filesystem::path> findProjectFolder(const std::filesystem::path& folder);

/// What `Scene::pathInProject` is for a scene in that file, which need not exist.
[[nodiscard]] std::string pathInProject(const std::filesystem::path& file);
/// The same for a scene that has only a folder.
[[nodiscard]] std::string folderInProject(const std::filesystem::path& folder);

} // namespace fw
