#include "serialization/scene/prefab_file.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "serialization/scene/scene_reader.h"
#include "serialization/scene/scene_writer.h"

#include <framewalk/scene_file.h>

namespace fw {
namespace {

Result<void> readOldPrefabFile(const Prefab& prefab, const SceneFolder& folder, const Registry& registry,
                               ParsedScene& old) {
    auto bytes = folder.readPrefab(prefab.file);
    auto text = bytes ? TextSource::decode(std::move(*bytes), {}) : Result<TextSource>(bytes.error());
    if (!text) {
        return text.error();
    }
    readPrefabFile(std::move(*text), registry, old);
    return old.recognised ? Result<void>()
                          : failure("a prefab is to be kept here, but the file is damaged or holds something else");
}

} // namespace

Result<Prefab> loadPrefabFile(const Scene& scene, const std::string& name, const FilePath& file,
                              const Registry& registry) {
    // Read as part of a scene, it gets the same checks, and its overrides their types.
    Scene holder;
    holder.prefabs = scene.prefabs;
    holder.prefabs.push_back({name, {}, file});
    auto loaded = parseScene(sceneText(holder, registry), registry, {}, scene.folder);
    if (!loaded) {
        return loaded.error().file.empty() ? failure(loaded.error().message) : loaded.error();
    }
    return std::move(loaded->scene.prefabs.back());
}

Result<PrefabFileComparison> compareWithFile(const Prefab& prefab, const SceneFolder& folder,
                                             const Registry& registry) {
    using enum PrefabFileComparison::State;
    const auto path = folder.locate(prefab.file);
    if (!path) {
        return path.error();
    }
    std::error_code ignored;
    const bool exists = std::filesystem::exists(realPath(*path), ignored);
    if (!exists && realPath(*path).extension() != ".json") {
        return failure("the name of a prefab's file must end in .json", pathToUtf8(*path));
    }
    ParsedScene old;
    if (const auto read = exists ? readOldPrefabFile(prefab, folder, registry, old) : Result<void>(); !read) {
        return failure(read.error().message, pathToUtf8(*path));
    }
    auto [text, fault] = writePrefabFile(prefab.objects, old.scene.unknown, registry,
                                         {folder.path(), folderOfFile(*path)}, prefab.contentComments);
    if (fault) {
        return failure(*fault, pathToUtf8(*path));
    }
    const bool same =
        exists && text == writePrefabFile(old.scene.objects, old.scene.unknown, registry, {}, old.scene.comments).text;
    return PrefabFileComparison{same ? Same : exists ? Different : Missing, *path, std::move(text)};
}

bool mayKeepFile(const Prefab& prefab, const SceneFolder& folder, const Registry& registry) {
    using enum PrefabFileComparison::State;
    const auto file = compareWithFile(prefab, folder, registry);
    return file && (file->state == Same || (file->state == Missing && folder.holds(prefab.file)));
}

void keepUnmatchedPrefabsInScene(Scene& scene, const Registry& registry) {
    for (Prefab& prefab : scene.prefabs) {
        if (!prefab.file.path.empty() && !mayKeepFile(prefab, SceneFolder(scene), registry)) {
            prefab.file = {};
        }
    }
}

} // namespace fw
