#include "serialization/scene/load_scene.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "serialization/scene/prefab_file.h"
#include "serialization/scene/scene_paths.h"
#include "serialization/scene/scene_reader.h"

namespace fw {
namespace {

Result<LoadedScene> finishLoading(SceneReading& reading) {
    if (reading.findings.hasErrors()) {
        return reading.findings.firstError();
    }
    return LoadedScene{std::move(reading.scene), reading.findings.take()};
}

/// A scene may give both a prefab's objects and a file for them, and so claim any file.
void dropUnmatchedPrefabFiles(SceneReading& reading, const Registry& registry) {
    const TextSource& source = reading.sources.front();
    for (std::size_t index = 0; index < reading.prefabs.size(); ++index) {
        Prefab& prefab = reading.scene.prefabs[index];
        const ListOrigin& origin = reading.prefabs[index];
        if (origin.source == &source && !prefab.file.path.empty() &&
            !mayKeepFile(prefab, SceneFolder(reading.scene), registry)) {
            reading.findings.add(source.at(origin.offsets.front(),
                                           "the prefab " + inQuotes(prefab.name) + " is kept in the scene, since " +
                                               inQuotes(prefab.file.path) + " does not hold it",
                                           Severity::Warning));
            prefab.file = {};
        }
    }
}

} // namespace

Result<LoadedScene> loadScene(const std::filesystem::path& path, const Registry& registry) {
    auto text = TextSource::read(path, limits::sceneFileBytes);
    if (!text) {
        return text.error();
    }
    SceneReading reading;
    readScene(std::move(*text), folderOfFile(path), registry, reading);
    if (!reading.findings.hasErrors()) {
        dropUnmatchedPrefabFiles(reading, registry);
    }
    return finishLoading(reading);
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
    SceneReading reading;
    reading.scene.sandbox = sandbox;
    readScene(std::move(*text), folder, registry, reading);
    return finishLoading(reading);
}

} // namespace fw
