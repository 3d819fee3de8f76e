#include "editor/panels/tree/object_commands.h"

#include "editor/model/edits/drag_and_drop.h"
#include "editor/model/edits/object_edits.h"

namespace fw {
namespace {

/// Asks the same for each of the objects that exists or is pending.
void requestEach(PlaySession& session, const std::vector<ObjectId>& ids, Action action) {
    std::vector<Input> actions;
    for (const ObjectId& id : ids) {
        if (session.moment()->object(session.moment()->find(id)).status.exists()) {
            action.target = id;
            actions.emplace_back(action);
        }
    }
    session.queue(std::move(actions));
}

} // namespace

void setObjectsEnabled(const TreeContext& context, const std::vector<ObjectId>& ids, bool enabled) {
    if (context.session.isActive()) {
        requestEach(context.session, ids, {.kind = enabled ? ActionKind::Enable : ActionKind::Disable});
        return;
    }
    SceneDocument& document = context.document;
    const QString text = enabled ? QObject::tr("Enable %1 at spawn") : QObject::tr("Disable %1 at spawn");
    context.notices.report(document.change(text.arg(objectsText(document, ids)), ids,
                                           [&](SceneObject& object) { object.enabled = enabled; }));
}

void removeObjects(const TreeContext& context, const std::vector<ObjectId>& ids) {
    if (context.session.isActive()) {
        requestEach(context.session, ids, {.kind = ActionKind::Remove});
        return;
    }
    SceneDocument& document = context.document;
    context.notices.report(document.remove(QObject::tr("Delete %1").arg(objectsText(document, ids)), ids));
}

void moveObjects(const TreeContext& context, const std::vector<ObjectId>& ids, const Place& place) {
    if (context.session.isActive()) {
        requestEach(context.session, ids, {.kind = ActionKind::SetParent, .parent = place.parent});
        return;
    }
    SceneDocument& document = context.document;
    context.notices.report(document.step(QObject::tr("Move %1 in the tree").arg(objectsText(document, ids)), [&] {
        document.selection().set(ids);
        return document.move({}, ids, place);
    }));
}

void toggleVisibility(const TreeContext& context, Visibility::Flag flag, const ObjectId& leader,
                      const std::vector<ObjectId>& ids) {
    Visibility& visibility = context.visibility;
    const bool wasOwn = visibility.isOwn(context.document, flag, leader);
    if (wasOwn || !visibility.holds(context.document, flag, leader)) {
        visibility.set(context.document, flag, ids, !wasOwn);
        return;
    }
    const QString text = flag == Visibility::Flag::Hidden ? QObject::tr("%1 is hidden through a parent.")
                                                          : QObject::tr("%1 is locked through a parent.");
    context.notices.showStatus(text.arg(objectsText(context.document, {leader})));
}

void addInstance(const TreeContext& context, const std::string& prefab, const Place& place) {
    if (context.session.isActive()) {
        context.session.request({.kind = ActionKind::Spawn, .prefab = prefab, .parent = place.parent});
        return;
    }
    context.notices.report(placeInstance(context.document, prefab, place));
}

} // namespace fw
