#include "core/base/limits.h"
#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "core/scene/instances.h"
#include "core/scene/project.h"
#include "serialization/scene/prefab_file.h"
#include "serialization/scene/scene_reader.h"
#include "serialization/scene/scene_writer.h"

#include <framewalk/scene_file.h>

#include <algorithm>
#include <map>

namespace fw {
namespace {

Result<LoadedScene> finishLoading(ParsedScene& parsed) {
    if (parsed.diagnostics.hasErrors()) {
        return parsed.diagnostics.firstError();
    }
    return LoadedScene{std::move(parsed.scene), parsed.diagnostics.take()};
}

/// A scene may give both a prefab's objects and a path for them. Unchecked, a save could then overwrite any file.
void dropUnmatchedPrefabFiles(ParsedScene& parsed, const Registry& registry) {
    const TextSource& source = parsed.sources.front();
    for (std::size_t index = 0; index < parsed.prefabs.size(); ++index) {
        Prefab& prefab = parsed.scene.prefabs[index];
        const ListOrigin& origin = parsed.prefabs[index];
        if (origin.source == &source && !prefab.file.path.empty() &&
            !mayKeepFile(prefab, SceneFolder(parsed.scene), registry)) {
            parsed.diagnostics.add(source.at(origin.offsets.front(),
                                             "the prefab " + inQuotes(prefab.name) + " is kept in the scene, since " +
                                                 inQuotes(prefab.file.path) + " does not hold it",
                                             Severity::Warning));
            prefab.file = {};
        }
    }
}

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

Result<LoadedScene> loadScene(const std::filesystem::path& path, const Registry& registry) {
    auto text = TextSource::read(path, limits::sceneFileBytes);
    if (!text) {
        return text.error();
    }
    ParsedScene parsed;
    parsed.scene.pathInProject = pathInProject(path);
    readScene(std::move(*text), folderOfFile(path), registry, parsed);
    if (!parsed.diagnostics.hasErrors()) {
        dropUnmatchedPrefabFiles(parsed, registry);
    }
    return finishLoading(parsed);
}

Result<LoadedScene> parseScene(std::string bytes, const Registry& registry, std::string name,
                               const std::filesystem::path& folder) {
    return parseSceneInSandbox(std::move(bytes), registry, std::move(name), folder, {});
}

Result<LoadedScene> parseSceneInSandbox(std::string bytes, const Registry& registry, std::string name,
                                        const std::filesystem::path& folder, const std::filesystem::path& sandbox) {
    if (bytes.size() > limits::sceneFileBytes) {
        return failure("the scene is larger than the limit of " + countText(limits::sceneFileBytes >> 20U) + " MiB",
                       std::move(name));
    }
    auto text = TextSource::decode(std::move(bytes), std::move(name));
    if (!text) {
        return text.error();
    }
    ParsedScene parsed;
    parsed.scene.sandbox = sandbox;
    readScene(std::move(*text), folder, registry, parsed);
    return finishLoading(parsed);
}

std::string sceneText(const Scene& scene, const Registry& registry) {
    return writeScene(scene, registry, {}, PrefabFiles::Embedded).text;
}

Result<void> saveScene(const Scene& scene, const std::filesystem::path& path, const Registry& registry,
                       std::span<const Prefab> untouched) {
    const auto [text, fault] = writeScene(scene, registry, {scene.folder, folderOfFile(path)}, PrefabFiles::Named);
    if (fault) {
        return saveRefusal(failure(*fault), path);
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
    return replaceAtomically(path, text);
}

} // namespace fw
