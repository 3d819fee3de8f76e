#include "editor/model/document/visibility.h"

#include "editor/model/document/changed_ids.h"

namespace fw {

void Visibility::replace(State state) {
    state_ = std::move(state);
    emit changed();
}

bool Visibility::isOwn(const SceneDocument& document, Flag flag, const ObjectId& id) const {
    return !state_.empty() && state_.contains({flag, document.scope(), id});
}

bool Visibility::holds(const SceneDocument& document, Flag flag, const ObjectId& id) const {
    for (const ObjectNode* node = state_.empty() ? nullptr : document.node(id); node != nullptr; node = node->parent) {
        if (isOwn(document, flag, node->object.id)) {
            return true;
        }
    }
    return false;
}

std::vector<ObjectId> Visibility::idsWith(const SceneDocument& document, Flag flag) const {
    std::vector<ObjectId> ids;
    for (const Mark& mark : state_) {
        // The mark of a deleted object stays, for an undo.
        if (mark.flag == flag && mark.scope == document.scope() && document.node(mark.id) != nullptr) {
            ids.push_back(mark.id);
        }
    }
    return ids;
}

void Visibility::set(const SceneDocument& document, Flag flag, const std::vector<ObjectId>& ids, bool on) {
    State state = state_;
    for (const ObjectId& id : ids) {
        if (on) {
            state.insert({flag, document.scope(), id});
        } else {
            state.erase({flag, document.scope(), id});
        }
    }
    edit(std::move(state));
}

void Visibility::follow(const ChangedIds& ids) {
    State state;
    for (Mark mark : state_) {
        mark.id = ids.inScope(mark.scope, mark.id);
        state.insert(std::move(mark));
    }
    edit(std::move(state));
}

void Visibility::edit(State state) {
    if (state != state_) {
        replace(std::move(state));
        emit edited();
    }
}

} // namespace fw
