#include "core/base/limits.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "core/scene/instances.h"
#include "core/scene/project.h"
#include "serialization/scene/prefab_file.h"
#include "serialization/scene/prefab_saver.h"
#include "serialization/scene/scene_reader.h"
#include "serialization/scene/scene_writer.h"

#include <framewalk/scene_file.h>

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

/// A scene that has no folder yet gets that of the file it is saved in.
SceneFolder folderForSaving(const Scene& scene, const std::filesystem::path& path) {
    if (!scene.folder.empty()) {
        return SceneFolder(scene);
    }
    Scene placed;
    placeAtFile(placed, path);
    return SceneFolder(placed);
}

} // namespace

Result<LoadedScene> loadScene(const std::filesystem::path& path, const Registry& registry) {
    auto text = TextSource::read(path, limits::sceneFileBytes);
    if (!text) {
        return text.error();
    }
    ParsedScene parsed;
    placeAtFile(parsed.scene, path);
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
    if (!folder.empty() && sandbox.empty()) {
        const std::filesystem::path file = pathFromUtf8(text->name()).filename();
        std::error_code ignored;
        parsed.scene.pathInProject = folderInProject(folder) +
                                     (std::filesystem::is_regular_file(folder / file, ignored) ? pathToUtf8(file) : "");
    }
    readScene(std::move(*text), folder, registry, parsed);
    return finishLoading(parsed);
}

std::string sceneText(const Scene& scene, const Registry& registry) {
    return writeScene(scene, registry, {}, PrefabFiles::Embedded).text;
}

Result<void> saveScene(const Scene& scene, const std::filesystem::path& path, const Registry& registry,
                       std::span<const Prefab> untouched) {
    PrefabSaver prefabs(scene, folderForSaving(scene, path), registry, untouched);
    const auto expands = checkInstances(scene);
    const auto planned = expands ? prefabs.planForScene(path) : expands;
    const auto [text, fault] =
        writeScene(scene, registry, {scene.folder, folderOfFile(path)}, PrefabFiles::Named, prefabs.brought());
    if (fault || !planned) {
        return saveRefusal(fault ? failure(*fault) : planned.error(), path);
    }
    // The scene comes last, so that it never names a file that is not there yet.
    const auto written = prefabs.write();
    return written ? replaceAtomically(path, text) : written;
}

Result<void> savePrefabFile(const Scene& scene, const std::string& name, const std::filesystem::path& path,
                            const Registry& registry, std::span<const Prefab> untouched) {
    const Prefab* main = scene.findPrefab(name);
    if (main == nullptr) {
        return saveRefusal(failure("the prefab " + inQuotes(name) + " is missing"), path);
    }
    if (const auto fault = writeScene(scene, registry, {}, PrefabFiles::Named).fault) {
        return saveRefusal(failure(*fault), path);
    }
    PrefabSaver prefabs(scene, folderForSaving(scene, path), registry, untouched);
    const auto expands = checkInstances(scene);
    const auto planned = expands ? prefabs.planForPrefab(*main, path) : expands;
    return planned ? prefabs.write() : saveRefusal(planned.error(), path);
}

} // namespace fw
