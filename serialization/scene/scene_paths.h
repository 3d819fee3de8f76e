#pragma once

#include <framewalk/scene.h>

namespace fw {

/// Where the relative paths in a file start: the folder that really holds it, also when it is named through a
/// symbolic link. Empty for a pipe or a device.
[[nodiscard]] std::filesystem::path folderOfFile(const std::filesystem::path& file);

/// Gives the scene the `folder` and the `pathInProject` of that file.
void placeAtFile(Scene& scene, const std::filesystem::path& file);

/// What messages call a file that is named in the scene `sceneName`, so that the user's shell finds it.
[[nodiscard]] std::string nameBeside(const std::string& sceneName, const std::filesystem::path& folder,
                                     const FilePath& file);

/// Rewrites relative paths that start in one folder, so that they name the same files from another.
class PathRebaser {
public:
    PathRebaser() = default;
    /// If either is empty, nothing moves.
    PathRebaser(const std::filesystem::path& from, const std::filesystem::path& to);

    [[nodiscard]] bool changesPaths() const { return from_ != to_; }
    [[nodiscard]] std::string apply(const std::string& path) const;
    void apply(SceneObject& object) const;

private:
    std::filesystem::path from_;
    std::filesystem::path to_;
};

} // namespace fw
