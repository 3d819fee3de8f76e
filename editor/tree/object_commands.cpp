#include "editor/tree/object_commands.h"

#include "editor/prefabs/prefab_drag.h"
#include "editor/session/play_session.h"
#include "editor/tree/object_edits.h"

#include <glm/geometric.hpp>

namespace fw {
namespace {

/// Asks the same for each of the objects that exists or is pending.
void requestEach(PlaySession& session, const std::vector<ObjectId>& ids, Action action) {
    std::vector<Action> actions;
    for (const ObjectId& id : ids) {
        const Life life = session.moment()->object(session.moment()->find(id)).status.life;
        if (life == Life::Alive || life == Life::Pending) {
            action.target = id;
            actions.push_back(action);
        }
    }
    if (!actions.empty()) {
        session.request(std::move(actions));
    }
}

Action actionOf(ActionKind kind, ObjectId parent = {}) {
    Action action;
    action.kind = kind;
    action.parent = std::move(parent);
    return action;
}

bool looksAlike(const DMat4& first, const DMat4& second) {
    for (int column = 0; column < 4; ++column) {
        if (glm::distance(first[column], second[column]) > 1e-4 * glm::length(first[column])) {
            return false;
        }
    }
    return true;
}

} // namespace

void setObjectsEnabled(Workspace& workspace, const std::vector<ObjectId>& ids, bool enabled) {
    if (workspace.session().isActive()) {
        requestEach(workspace.session(), ids, actionOf(enabled ? ActionKind::Enable : ActionKind::Disable));
        return;
    }
    SceneDocument& document = workspace.document();
    const QString text = enabled ? QObject::tr("Enable %1 at spawn") : QObject::tr("Disable %1 at spawn");
    workspace.report(document.change(text.arg(objectsText(document, ids)), ids,
                                     [&](SceneObject& object) { object.enabled = enabled; }));
}

void removeObjects(Workspace& workspace, const std::vector<ObjectId>& ids) {
    if (workspace.session().isActive()) {
        requestEach(workspace.session(), ids, actionOf(ActionKind::Remove));
        return;
    }
    SceneDocument& document = workspace.document();
    workspace.report(document.remove(QObject::tr("Delete %1").arg(objectsText(document, ids)), ids));
}

void moveObjects(Workspace& workspace, const std::vector<ObjectId>& ids, const Place& place) {
    if (workspace.session().isActive()) {
        requestEach(workspace.session(), ids, actionOf(ActionKind::SetParent, place.parent));
        return;
    }
    SceneDocument& document = workspace.document();
    std::vector<std::pair<ObjectId, DMat4>> before;
    for (const ObjectId& id : document.topmost(ids)) {
        before.emplace_back(id, document.worldMatrix(id));
    }
    workspace.report(document.step(QObject::tr("Move %1 in the tree").arg(objectsText(document, ids)), [&] {
        document.selection().set(ids);
        return document.move({}, ids, place);
    }));
    std::vector<ObjectId> distorted;
    for (const auto& [id, matrix] : before) {
        if (!looksAlike(matrix, document.worldMatrix(id))) {
            distorted.push_back(id);
        }
    }
    if (!distorted.empty()) {
        workspace.showStatus(QObject::tr("%1 changed shape: no transform makes up for a parent's uneven or zero scale.")
                                 .arg(objectsText(document, distorted)));
    }
}

void addInstance(Workspace& workspace, const std::string& prefab, const Place& place) {
    if (workspace.session().isActive()) {
        Action spawn = actionOf(ActionKind::Spawn, place.parent);
        spawn.prefab = prefab;
        workspace.session().request(std::move(spawn));
        return;
    }
    workspace.report(placeInstance(workspace.document(), prefab, place));
}

} // namespace fw
