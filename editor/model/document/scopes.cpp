#include "editor/model/document/scopes.h"

#include "core/references/reference_tracker.h"
#include "core/scene/instances.h"
#include "core/scene/references.h"
#include "editor/model/document/document_references.h"

namespace fw {
namespace {

const SceneObject* findListed(const ObjectList& objects, std::string_view id) {
    const auto found = std::find_if(objects.begin(), objects.end(), [&](const SceneObject& it) { return it.id == id; });
    return found == objects.end() ? nullptr : &*found;
}

} // namespace

const SceneObject* authoredIn(const SceneDocument& document, const std::string& scope, std::string_view id) {
    if (scope.empty()) {
        const ObjectNode* node = document.sceneNode(id);
        return node != nullptr && !node->member ? &node->authored() : nullptr;
    }
    const Prefab* prefab = document.findPrefab(scope);
    return prefab != nullptr ? findListed(prefab->objects, id) : nullptr;
}

std::optional<SceneObject> objectIn(const SceneDocument& document, const std::string& scope, std::string_view id) {
    const auto copyOf = [](const SceneObject* object) { return object ? std::optional(*object) : std::nullopt; };
    if (scope == document.scope()) {
        return copyOf(document.find(id));
    }
    const SceneObject* owner = authoredIn(document, scope, ownerOfId(id));
    if (owner == nullptr || owner->prefab.empty()) {
        return copyOf(ownerOfId(id) == id ? owner : nullptr);
    }
    const auto members = InstanceExpander(document.prefabs()).expand(*owner);
    return copyOf(members ? findListed(*members, id) : nullptr);
}

bool reachesScope(const SceneDocument& document, const std::string& from, std::string_view target,
                  const std::string& to) {
    return from == to || (to.empty() && authoredIn(document, from, ownerOfId(target)) == nullptr);
}

void forEachAuthored(const SceneDocument& document,
                     const std::function<void(const std::string& scope, const SceneObject&)>& visit) {
    const std::string scene;
    forEachBelow(document.sceneRoot(), [&](const ObjectNode& node, std::size_t /*depth*/) {
        if (!node.member) {
            visit(scene, node.authored());
        }
    });
    for (const Prefab& prefab : document.prefabs()) {
        for (const SceneObject& object : prefab.objects) {
            visit(prefab.name, object);
        }
    }
}

Result<void> stepIn(SceneDocument& document, const QString& text, const std::string& scope,
                    const std::function<Result<void>()>& edits) {
    return document.step(text, [&] {
        const std::string home = document.scope();
        std::vector<ObjectId> selected = document.selection().ids();
        document.setScope(scope);
        auto result = edits();
        document.setScope(home);
        document.selection().set(std::move(selected));
        return result;
    });
}

Result<void> editKeepingReferences(SceneDocument& document, const QString& text, Renaming renaming,
                                   const std::function<Result<void>()>& edit, std::vector<std::string> lost) {
    const Prefab* edited = renaming.ids.empty() ? nullptr : document.findPrefab(renaming.scope);
    const std::string sharedFile = edited != nullptr ? edited->file.path : std::string();
    ReferenceIndex index = referenceIndexOf(document);
    ReferenceTracker tracker(index, document.header(), std::move(renaming),
                             [&](std::string_view id) { return authoredIn(document, {}, id); });
    forEachAuthored(document,
                    [&](const std::string& scope, const SceneObject& object) { tracker.record(scope, object); });
    return document.step(text, [&]() -> Result<void> {
        if (auto result = edit(); !result) {
            return result;
        }
        Scene after = document.header();
        for (const ObjectId& id : tracker.affectedObjects()) {
            if (const SceneObject* object = authoredIn(document, {}, id)) {
                after.objects.push_back(*object);
            }
        }
        std::ranges::move(tracker.restore(after, document.registry()), std::back_inserter(lost));
        if (!sharedFile.empty()) {
            lost.push_back("other scenes that use " + sharedFile + " still name its parts by their old ids");
        }
        document.setPrefabs(text, std::move(after.prefabs));
        document.setAccepted(text, std::move(after.accepted));

        std::vector<ObjectId> ids;
        std::unordered_map<ObjectId, SceneObject*> changed;
        for (SceneObject& object : after.objects) {
            if (object != *authoredIn(document, {}, object.id)) {
                ids.push_back(object.id);
                changed.emplace(object.id, &object);
            }
        }
        const auto store = [&](SceneObject& object) { object = std::move(*changed.at(object.id)); };
        auto result = ids.empty()
                          ? Result<void>()
                          : stepIn(document, text, {}, [&] { return document.changeAuthored(text, ids, store); });
        if (result) {
            reportLostReferences(document, lost);
        }
        return result;
    });
}

} // namespace fw
