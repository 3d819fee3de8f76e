#include "core/base/replace_file.h"
#include "core/scene/instances.h"
#include "serialization/scene/loadable_text.h"
#include "serialization/scene/prefab_file.h"

#include <framewalk/scene_file.h>

#include <algorithm>
#include <map>

namespace fw {
namespace {

using TextsByFile = std::map<std::filesystem::path, std::string>;

Diagnostic saveRefusal(const Diagnostic& cause, const std::filesystem::path& path) {
    return failure("not saved: " + cause.message, cause.file.empty() ? pathToUtf8(path) : cause.file);
}

Result<void> checkInstances(const Scene& scene) {
    if (!hasInstances(scene)) {
        return {};
    }
    InstanceExpander expander(scene.prefabs);
    const auto prefabs = expander.checkPrefabs();
    return prefabs ? expander.check(scene.objects) : prefabs;
}

Result<void> planPrefabFile(const Prefab& prefab, const SceneFolder& folder, const Registry& registry, bool untouched,
                            TextsByFile& plan) {
    if (untouched && folder.isRegularFile(prefab.file)) {
        return {};
    }
    auto file = compareWithFile(prefab, folder, registry);
    if (!file || file->state == PrefabFileComparison::State::Same) {
        return file ? Result<void>() : file.error();
    }
    if (untouched && !folder.holds(prefab.file)) {
        return failure("the file of the prefab " + inQuotes(prefab.name) +
                           " is missing, and lies outside the scene's folder",
                       pathToUtf8(file->path));
    }
    if (plan.try_emplace(realPath(file->path), file->text).first->second != file->text) {
        return failure("a prefab would share this file with another prefab", pathToUtf8(file->path));
    }
    return {};
}

Result<TextsByFile> planPrefabFiles(const Scene& scene, const std::filesystem::path& path, const Registry& registry,
                                    std::span<const Prefab> untouched) {
    const SceneFolder folder = scene.folder.empty() ? SceneFolder(folderOfFile(path)) : SceneFolder(scene);
    TextsByFile plan;
    for (const Prefab& prefab : scene.prefabs) {
        if (prefab.file.path.empty()) {
            continue;
        }
        if (const auto file = folder.locate(prefab.file); file && realPath(*file) == realPath(path)) {
            return failure("the scene would share this file with its prefab " + inQuotes(prefab.name));
        }
        const bool same = std::find(untouched.begin(), untouched.end(), prefab) != untouched.end();
        if (const auto planned = planPrefabFile(prefab, folder, registry, same, plan); !planned) {
            return planned.error();
        }
    }
    return plan;
}

} // namespace

std::string sceneText(const Scene& scene, const Registry& registry) {
    return writeScene(scene, registry, {}, PrefabFiles::Embedded).text;
}

Result<void> saveScene(const Scene& scene, const std::filesystem::path& path, const Registry& registry,
                       std::span<const Prefab> untouched) {
    const auto text = loadableText(writeScene(scene, registry, {scene.folder, folderOfFile(path)}, PrefabFiles::Named));
    if (!text) {
        return saveRefusal(text.error(), path);
    }
    if (const auto expands = checkInstances(scene); !expands) {
        return saveRefusal(expands.error(), path);
    }
    const auto prefabFiles = planPrefabFiles(scene, path, registry, untouched);
    if (!prefabFiles) {
        return saveRefusal(prefabFiles.error(), path);
    }
    // The scene comes last, so that it never names a file that is not there yet.
    for (const auto& [file, prefabText] : *prefabFiles) {
        std::error_code ignored;
        std::filesystem::create_directories(file.parent_path(), ignored);
        if (const auto written = replaceAtomically(file, prefabText); !written) {
            return written.error();
        }
    }
    return replaceAtomically(path, *text);
}

} // namespace fw
