#include "editor/panels/tree/object_commands.h"

#include "editor/model/edits/object_edits.h"
#include "editor/model/edits/prefab_drag.h"
#include "editor/model/session/play_session.h"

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
    workspace.report(document.step(QObject::tr("Move %1 in the tree").arg(objectsText(document, ids)), [&] {
        document.selection().set(ids);
        return document.move({}, ids, place);
    }));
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
