#include "serialization/scene/load_scene.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "serialization/scene/prefab_file.h"
#include "serialization/scene/scene_paths.h"
#include "serialization/scene/scene_reader.h"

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

} // namespace

Result<LoadedScene> loadScene(const std::filesystem::path& path, const Registry& registry) {
    auto text = TextSource::read(path, limits::sceneFileBytes);
    if (!text) {
        return text.error();
    }
    ParsedScene parsed;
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

} // namespace fw
