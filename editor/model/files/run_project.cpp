#include "editor/model/files/run_project.h"

#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "core/scene/references.h"
#include "core/scene/scene_folder.h"
#include "editor/model/base/paths.h"
#include "editor/model/project/new_project.h"
#include "serialization/project/project_file.h"

#include <algorithm>

namespace fw {
namespace {

/// The run is untrusted, and may give any path.
bool isPlainJsonPath(const std::filesystem::path& path) {
    return !path.has_root_path() && !isHiddenPath(path) && lowerCaseExtension(path) == ".json" &&
           std::none_of(path.begin(), path.end(),
                        [](const auto& name) { return name == ".." || name == projectFileName; });
}

std::filesystem::path startSceneOfRun(const Scene& scene) {
    const std::filesystem::path path = pathFromUtf8(scene.pathInProject);
    return path.has_filename() ? path : path / (std::string("start") + sceneFileEnding);
}

} // namespace

bool needsItsProject(const Scene& scene) {
    const SceneFolder folder(scene);
    const std::filesystem::path start = startSceneOfRun(scene);
    if (!folder.isSandboxed() || !isPlainJsonPath(start)) {
        return false;
    }
    std::set<std::string> named;
    for (const std::string& path : filePathsOf(scene)) {
        named.insert(folder.inProject({path}));
    }
    return std::ranges::any_of(listProjectFiles(folder.projectFolder()), [&](const ProjectFile& file) {
        return file.kind == ProjectFileKind::Scene ||
               (file.kind == ProjectFileKind::Script && start.has_parent_path() && !named.contains(file.path));
    });
}

Result<std::filesystem::path> startProjectOfRun(const Scene& scene, const std::filesystem::path& folder) {
    const SceneFolder from(scene);
    const std::filesystem::path start = startSceneOfRun(scene);
    Result<void> done = checkProjectFolder(folder);
    std::error_code ignored;
    for (const ProjectFile& file : listProjectFiles(from.projectFolder())) {
        const std::filesystem::path path = pathFromUtf8(file.path);
        if (done && (file.kind == ProjectFileKind::Scene || file.kind == ProjectFileKind::Prefab) &&
            isPlainJsonPath(path) && path != start) {
            const auto source = from.fromProject(file.path);
            const auto bytes = source ? from.readPrefab(*source) : source.error();
            std::filesystem::create_directories((folder / path).parent_path(), ignored);
            done = bytes ? replaceAtomically(folder / path, *bytes) : bytes.error();
        }
    }
    if (done) {
        std::filesystem::create_directories((folder / start).parent_path(), ignored);
        done = setStartScene(folder, pathToUtf8(start));
    }
    return done ? Result<std::filesystem::path>(folder / start) : done.error();
}

} // namespace fw
