#include "core/world/later_scene.h"

#include "core/scene/references.h"

namespace fw {

Result<Scene> readLaterScene(const std::function<SceneReader>& reader, const FilePath& file, const SceneFolder& folder,
                             const FileReader& readFile, const Registry& registry) {
    // A way that leaves the first scene's folder may lead back into it.
    const auto shortest = [&](const FilePath& path) { return folder.rebased({folder.inProject(path)}, SceneFolder()); };
    Result<Scene> scene = reader(
        file, [&](const FilePath& part) { return readFile(shortest(part)); }, registry);
    if (!scene) {
        Diagnostic error = scene.error();
        error.file = folder.inProject(error.file.empty() ? file : FilePath{error.file});
        return error;
    }
    rewriteFilePaths(*scene, [&](std::string& path) { path = shortest({path}).path; });
    scene->folder = folder.path();
    scene->pathInProject = folder.inProject(file);
    return scene;
}

} // namespace fw
