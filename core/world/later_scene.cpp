#include "core/world/later_scene.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/scene/references.h"

#include <algorithm>

namespace fw {
namespace {

/// A scene's paths start beside its real file. A run must name files without following links, since a saved run has
/// none, so it cannot take a scene whose paths would then lead elsewhere.
Result<void> checkPathsThroughLink(const Scene& scene, const FilePath& file, const SceneFolder& folder) {
    const std::filesystem::path named = pathFromUtf8(file.path);
    const std::filesystem::path real = realPath(folder.path() / named);
    const std::filesystem::path project = folder.projectFolder();
    if (folder.isSandboxed() || real == project / pathFromUtf8(folder.inProject(file))) {
        return {};
    }
    const std::filesystem::path start = pathFromUtf8(folder.inProject(file)).parent_path();
    const auto leadsElsewhere = [&](const std::string& path) {
        const std::filesystem::path taken = pathFromUtf8(folder.inProject({path}));
        return taken.is_relative() &&
               realPath(real.parent_path() / taken.lexically_relative(start)) != realPath(project / taken);
    };
    if (std::ranges::none_of(filePathsOf(scene), leadsElsewhere)) {
        return {};
    }
    return failure("this goes through a symbolic link, so the scene would not find its files; load " +
                       inQuotes(pathToUtf8(real.lexically_relative(project))) + " instead",
                   folder.inProject(file));
}

} // namespace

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
    if (const auto direct = checkPathsThroughLink(*scene, file, folder); !direct) {
        return direct.error();
    }
    scene->folder = folder.path();
    scene->pathInProject = folder.inProject(file);
    return scene;
}

} // namespace fw
