#include "editor/model/document/changed_ids.h"

#include "editor/model/document/scopes.h"

namespace fw {

ChangedIds::ChangedIds(const SceneDocument& document, const IdChange& change)
    : document_(document), renaming_{.scope = change.scope, .ids = {{change.from, change.to}}},
      ids_(renaming_, document.prefabs(), [&document](std::string_view id) { return authoredIn(document, {}, id); }) {}

ObjectId ChangedIds::inRun(std::string_view id) const {
    const std::string home = document_.homeScope();
    if (home.empty() || !prefabOfSpawnedId(id).empty()) {
        return ids_.after({}, id);
    }
    // A prefab's file plays as one instance, which has the id of its root.
    const std::string_view root = ownerOfId(id);
    return inScope(home, root) + (root == id ? "" : '/' + inScope(home, id.substr(root.size() + 1)));
}

} // namespace fw
