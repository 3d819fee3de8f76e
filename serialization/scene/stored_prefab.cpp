#include "serialization/scene/stored_prefab.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "serialization/json/comment_tree.h"
#include "serialization/scene/scene_reader.h"

namespace fw {

Scene StoredPrefab::contentWith(const Prefab& prefab) const {
    Scene changed;
    changed.unknown = content.unknown;
    changed.prefabs = content.prefabs;
    changed.objects = prefab.objects;
    for (SceneObject& object : changed.objects) {
        fromScene.apply(object);
    }
    CommentTree comments = treeOf(prefab.contentComments);
    comments.put("prefabs", commentsAt(content.comments, "prefabs"));
    changed.comments = commentsFrom(std::move(comments));
    return changed;
}

Result<StoredPrefab> readStoredPrefab(const FilePath& file, const SceneFolder& folder, const Registry& registry) {
    const auto path = folder.locate(file);
    if (!path) {
        return path.error();
    }
    std::error_code ignored;
    StoredPrefab stored{.path = *path,
                        .exists = std::filesystem::exists(realPath(*path), ignored),
                        .fromScene = {folder.path(), folderOfFile(*path)}};
    if (!stored.exists) {
        if (realPath(*path).extension() != ".json") {
            return failure("the name of a prefab's file must end in .json", pathToUtf8(*path));
        }
        return stored;
    }
    auto bytes = folder.readPrefab(file);
    auto text = bytes ? TextSource::decode(std::move(*bytes), {}) : Result<TextSource>(bytes.error());
    if (!text) {
        return failure(text.error().message, pathToUtf8(*path));
    }
    ParsedScene parsed;
    readPrefabFile(std::move(*text), registry, parsed);
    if (!parsed.recognised) {
        return failure("a prefab is to be kept here, but the file is damaged or holds something else",
                       pathToUtf8(*path));
    }
    stored.hasErrors = parsed.diagnostics.hasErrors();
    stored.content = std::move(parsed.scene);
    return stored;
}

} // namespace fw
