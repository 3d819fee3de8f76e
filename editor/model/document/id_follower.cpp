#include "editor/model/document/id_follower.h"

#include "core/scene/references.h"
#include "editor/model/document/scene_document.h"

namespace fw {

IdFollower::IdFollower(const SceneDocument& document, std::function<std::vector<ObjectId>()> watched,
                       std::function<void(const ObjectId&, const ObjectId&)> renamed, QObject* parent)
    : QObject(parent), document_(document), watched_(std::move(watched)), renamed_(std::move(renamed)) {
    connect(&document, &SceneDocument::changed, this, &IdFollower::follow);
    connect(&document, &SceneDocument::aboutToBeReplaced, this, [this] { seats_.clear(); });
}

void IdFollower::refresh() {
    scope_ = document_.scope();
    seats_.clear();
    for (const ObjectId& id : watched_()) {
        if (const ObjectNode* node = document_.node(ownerOfId(id))) {
            const SceneObject& object = node->object;
            seats_[object.id] = {object.parent, node->row, node->parent->children.size(), object.displayName()};
        }
    }
}

void IdFollower::follow(const DocumentChange& change) {
    if (!change.structure && document_.inGesture()) {
        return;
    }
    const bool sameScope = scope_ == document_.scope();
    for (const auto& [id, seat] : std::exchange(seats_, {})) {
        const ObjectNode* parent = seat.parent.empty() ? &document_.root() : document_.node(seat.parent);
        if (sameScope && document_.node(id) == nullptr && parent != nullptr &&
            parent->children.size() == seat.siblings && parent->children[seat.row]->object.displayName() == seat.name) {
            renamed_(id, parent->children[seat.row]->object.id);
        }
    }
    refresh();
}

} // namespace fw
