#include "editor/model/edits/id_edits.h"

#include "core/base/text.h"
#include "core/check/vocabulary.h"
#include "editor/model/document/document_references.h"
#include "editor/model/document/placement.h"
#include "editor/model/document/scopes.h"
#include "editor/model/edits/object_edits.h"

namespace fw {
namespace {

Result<void> checkNewId(const SceneDocument& document, const ObjectId& id, const ObjectId& newId) {
    if (document.authored(id) == nullptr) {
        return failure(inQuotes(id) +
                       " is not an object of its own. A part of an instance has its id from the prefab.");
    }
    if (const std::string_view fault = idFault(newId); !fault.empty()) {
        return failure("An id " + std::string(fault) + ".");
    }
    if (const SceneObject* holder = document.find(newId)) {
        return failure("The id " + inQuotes(newId) + " is taken by " + inQuotes(holder->displayName()) + ".");
    }
    if (!isFreeId(document, newId)) {
        return failure("The scene has an object " + inQuotes(newId) + ", which the prefab could then no longer name.");
    }
    return {};
}

void replaceId(ObjectList& objects, const ObjectId& id, const ObjectId& newId) {
    for (SceneObject& object : objects) {
        if (object.id == id) {
            object.name = object.displayName(); // Scripts may find it by its name, which was the old id.
            object.id = newId;
        }
        object.parent = object.parent == id ? newId : object.parent;
    }
}

Result<void> replaceIdInScope(SceneDocument& document, const ObjectId& id, const ObjectId& newId) {
    if (document.scope().empty()) {
        const Place place = placeAfter(*document.node(id));
        ObjectList objects = document.subtrees({id});
        replaceId(objects, id, newId);
        const auto removed = document.remove({}, {id});
        return removed ? document.insert({}, std::move(objects), place) : removed;
    }
    // A prefab's root cannot be removed, even for a moment.
    std::vector<Prefab> prefabs = document.prefabs();
    replaceId(std::ranges::find(prefabs, document.scope(), &Prefab::name)->objects, id, newId);
    document.setPrefabs({}, std::move(prefabs));
    return {};
}

bool outlastsScene(const ObjectNode& node) {
    return node.object.persistent || (node.parent != nullptr && outlastsScene(*node.parent));
}

} // namespace

Result<void> changeId(SceneDocument& document, const ObjectId& id, const ObjectId& newId) {
    if (auto checked = id == newId ? Result<void>() : checkNewId(document, id, newId); !checked || id == newId) {
        return checked;
    }
    const NewIds newIds{{id, newId}};
    std::vector<ObjectId> selected;
    for (const ObjectId& each : document.selection().ids()) {
        selected.push_back(idAfter(newIds, each));
    }
    const QString text = QObject::tr("Set id of %1").arg(objectsText(document, {id}));
    Renaming renaming{.scope = document.scope(), .ids = newIds};
    std::vector<std::string> lost;
    if (document.scope().empty() && outlastsScene(*document.node(id))) {
        lost.push_back("other scenes that name this persistent object still use the id " + inQuotes(id));
    }
    const auto edit = [&, oldId = id] {
        auto replaced = replaceIdInScope(document, oldId, newId);
        document.selection().set(std::move(selected));
        return replaced;
    };
    return document.step(text, [&, oldId = id] {
        auto result = editKeepingReferences(document, text, std::move(renaming), edit, std::move(lost));
        if (result) {
            document.noteIdChange(oldId, newId);
        }
        return result;
    });
}

} // namespace fw
