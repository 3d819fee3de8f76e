#include "editor/model/files/unpack_run.h"

#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "core/scene/references.h"

#include <algorithm>

namespace fw {
namespace {

using BytesByPath = std::map<std::filesystem::path, const std::string*>;

/// How deep in its sandbox the scene must stand for its paths to stay inside.
std::ptrdiff_t depthNeededBy(const RunSetup& run) {
    constexpr std::ptrdiff_t maxDepth = 16;
    std::set<std::string> names = filePathsOf(run.scene);
    for (const auto& [name, bytes] : run.files) {
        names.insert(name);
    }
    std::ptrdiff_t depth = 0;
    for (const std::string& name : names) {
        const std::filesystem::path path = pathFromUtf8(name).lexically_normal();
        if (const std::ptrdiff_t ups = std::count(path.begin(), path.end(), ".."); ups <= maxDepth) {
            depth = std::max(depth, ups);
        }
    }
    return depth;
}

/// It ends with the scene's folders in its project, so that paths from the project's folder find their files.
std::filesystem::path folderInSandbox(const RunSetup& run) {
    std::vector<std::filesystem::path> names;
    for (const auto& name : pathFromUtf8(run.scene.pathInProject).parent_path().relative_path()) {
        names.push_back(name == ".." ? "scene" : name);
    }
    std::filesystem::path folder;
    for (std::ptrdiff_t level = depthNeededBy(run); level > std::ssize(names); --level) {
        folder /= "scene";
    }
    for (const auto& name : names) {
        folder /= name;
    }
    return folder;
}

BytesByPath placesOf(const FileSnapshots& files, const SceneFolder& folder) {
    BytesByPath places;
    for (const auto& [name, bytes] : files) {
        if (auto path = folder.locate({name})) {
            places.emplace(std::move(*path), &bytes);
        }
    }
    return places;
}

bool holdsOtherFiles(const Scene& scene, const BytesByPath& files) {
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator file(scene.sandbox, error), end; !error && file != end;
         file.increment(error)) {
        if (std::error_code ignored; file->is_directory(ignored)) {
            continue;
        }
        const auto wanted = files.find(file->path());
        const auto bytes = SceneFolder(scene).read({pathToUtf8(file->path().lexically_relative(scene.folder))});
        if (wanted == files.end() || !bytes || *bytes != *wanted->second) {
            return true;
        }
    }
    return false;
}

/// The first save writes these files, so a prefab with an unsafe path is kept in the scene.
void keepPrefabFilesInSandbox(Scene& scene, const BytesByPath& files) {
    std::set<std::filesystem::path> taken;
    for (Prefab& prefab : scene.prefabs) {
        const auto path = SceneFolder(scene).locate(prefab.file);
        if (!path || path->extension() != ".json" || isHiddenPath(path->lexically_relative(scene.sandbox)) ||
            files.contains(*path) || !taken.insert(*path).second) {
            prefab.file = {};
        }
    }
}

} // namespace

Result<Scene> unpackRun(const RunSetup& run, const std::filesystem::path& base) {
    Scene scene = run.scene;
    const std::filesystem::path inSandbox = folderInSandbox(run);
    BytesByPath files;
    for (int number = 1; number == 1 || holdsOtherFiles(scene, files); ++number) {
        scene.sandbox = realPath(base) / std::to_string(number);
        scene.folder = inSandbox.empty() ? scene.sandbox : scene.sandbox / inSandbox;
        files = placesOf(run.files, SceneFolder(scene));
    }
    keepPrefabFilesInSandbox(scene, files);
    std::error_code error;
    std::filesystem::create_directories(scene.folder, error);
    for (const auto& [path, bytes] : files) {
        std::filesystem::create_directories(path.parent_path(), error);
        if (const auto written = replaceAtomically(path, *bytes); !written) {
            return written.error();
        }
    }
    return scene;
}

} // namespace fw
