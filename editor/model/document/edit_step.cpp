#include "editor/model/document/edit_step.h"

#include <unordered_set>

namespace fw {
namespace {

/// Merges two inverse edits. The earlier one holds the older values, so it wins.
bool absorb(SceneEdit& earlier, SceneEdit& later) {
    if (earlier.index() != later.index() || std::holds_alternative<StructureEdit>(earlier)) {
        return false;
    }
    auto* kept = std::get_if<ValueEdit>(&earlier);
    if (kept == nullptr) {
        return true;
    }
    auto& added = std::get<ValueEdit>(later);
    if (kept->scope != added.scope) {
        return false;
    }
    std::unordered_set<std::string_view> known;
    for (const SceneObject& object : kept->objects) {
        known.insert(object.id);
    }
    std::erase_if(added.objects, [&](const SceneObject& object) { return known.contains(object.id); });
    kept->objects.insert(kept->objects.end(), std::make_move_iterator(added.objects.begin()),
                         std::make_move_iterator(added.objects.end()));
    return true;
}

} // namespace

void PathRewriter::rewrite(SceneObject& object) const {
    wholeObject ? wholeObject(object) : rewriteFilePaths(object, path);
}

void PathRewriter::rewrite(Prefab& prefab) const {
    for (SceneObject& object : prefab.objects) {
        rewrite(object);
    }
    for (FilePath* file : {&prefab.file, &prefab.broughtBy}) {
        if (!file->path.empty()) {
            path(file->path);
        }
    }
}

void PathRewriter::rewrite(SceneEdit& edit) const {
    const auto rewriteAll = [this](auto& objectsOrPrefabs) {
        for (auto& item : objectsOrPrefabs) {
            this->rewrite(item);
        }
    };
    if (auto* values = std::get_if<ValueEdit>(&edit)) {
        rewriteAll(values->objects);
    } else if (auto* structure = std::get_if<StructureEdit>(&edit)) {
        rewriteAll(structure->added);
    } else if (auto* list = std::get_if<PrefabsEdit>(&edit)) {
        rewriteAll(list->prefabs);
    }
}

void EditStep::compact() {
    std::vector<SceneEdit> joined;
    for (SceneEdit& edit : edits) {
        if (joined.empty() || !absorb(joined.back(), edit)) {
            joined.push_back(std::move(edit));
        }
    }
    edits = std::move(joined);
}

} // namespace fw
