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
