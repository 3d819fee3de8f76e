#include "serialization/scene/scene_paths.h"

#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "core/scene/project.h"
#include "core/scene/references.h"

namespace fw {

std::filesystem::path folderOfFile(const std::filesystem::path& file) {
    return isStream(file) ? std::filesystem::path() : realPath(file).parent_path();
}

void placeAtFile(Scene& scene, const std::filesystem::path& file) {
    scene.folder = folderOfFile(file);
    scene.pathInProject = scene.folder.empty() ? "" : pathInProject(file);
}

std::string nameBeside(const std::string& sceneName, const std::filesystem::path& folder, const FilePath& file) {
    const std::filesystem::path asNamed = pathFromUtf8(sceneName).parent_path();
    const bool samePlace = folder.empty() || realPath(asNamed / ".") == realPath(folder);
    return pathToUtf8(((samePlace ? asNamed : folder) / pathFromUtf8(file.path)).lexically_normal());
}

PathRebaser::PathRebaser(const std::filesystem::path& from, const std::filesystem::path& to) {
    if (!from.empty() && !to.empty()) {
        from_ = realPath(from);
        to_ = realPath(to);
    }
}

std::string PathRebaser::apply(const std::string& path) const {
    const std::filesystem::path given = pathFromUtf8(path);
    if (!changesPaths() || given.empty() || given.has_root_path()) {
        return path;
    }
    const std::filesystem::path whole = (from_ / given).lexically_normal();
    const std::filesystem::path relative = whole.lexically_relative(to_);
    return pathToUtf8(relative.empty() ? whole : relative); // No relative path leads to another drive.
}

void PathRebaser::apply(SceneObject& object) const {
    rewriteFilePaths(object, [this](std::string& path) { path = apply(path); });
}

} // namespace fw
