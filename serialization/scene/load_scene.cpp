#include "core/scene/text.h"
#include "core/world/limits.h"
#include "serialization/scene/scene_paths.h"
#include "serialization/scene/scene_reader.h"

#include <framewalk/scene_file.h>

namespace fw {
namespace {

Result<LoadedScene> loadSceneFrom(Result<TextSource> text, const std::filesystem::path& folder,
                                  const Registry& registry) {
    if (!text) {
        return text.error();
    }
    SceneReading reading;
    readScene(std::move(*text), folder, registry, reading);
    if (reading.findings.hasErrors()) {
        return reading.findings.firstError();
    }
    return LoadedScene{std::move(reading.scene), reading.findings.take()};
}

} // namespace

Result<LoadedScene> loadScene(const std::filesystem::path& path, const Registry& registry) {
    return loadSceneFrom(TextSource::read(path, limits::sceneFileBytes), folderOfFile(path), registry);
}

Result<LoadedScene> parseScene(std::string bytes, const Registry& registry, std::string name,
                               const std::filesystem::path& folder) {
    if (bytes.size() > limits::sceneFileBytes) {
        return failure("the scene is larger than the limit of " + countText(limits::sceneFileBytes >> 20U) + " MiB",
                       std::move(name));
    }
    return loadSceneFrom(TextSource::decode(std::move(bytes), std::move(name)), folder, registry);
}

} // namespace fw
