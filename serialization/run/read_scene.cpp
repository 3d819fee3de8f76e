#include <framewalk/read_scene.h>

#include "core/base/text.h"
#include "core/scene/references.h"
#include "serialization/scene/scene_reader.h"

namespace fw {

Result<Scene> readSceneFile(const FilePath& file, const std::function<Result<std::string>(const FilePath&)>& readFile,
                            const Registry& registry) {
    auto bytes = readFile(file);
    auto text = bytes ? TextSource::decode(std::move(*bytes), file.path) : Result<TextSource>(bytes.error());
    if (!text) {
        return text.error();
    }
    const auto rebased = [folder = pathFromUtf8(file.path).parent_path()](const std::string& path) {
        return pathToUtf8((folder / pathFromUtf8(path)).lexically_normal());
    };
    ParsedScene parsed;
    parsed.readFile = [&](const FilePath& prefab) { return readFile({rebased(prefab.path)}); };
    readScene(std::move(*text), {}, registry, parsed);
    if (parsed.diagnostics.hasErrors()) {
        return parsed.diagnostics.firstError();
    }
    rewriteFilePaths(parsed.scene, [&](std::string& path) { path = rebased(path); });
    return std::move(parsed.scene);
}

} // namespace fw
