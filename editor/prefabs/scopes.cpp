#include "editor/prefabs/scopes.h"

#include "core/scene/instances.h"
#include "core/scene/references.h"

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

Result<void> changeEverywhere(SceneDocument& document, const QString& text, const ScopedTest& wanted,
                              const ScopedChange& change) {
    std::vector<ObjectId> inScene;
    bool inPrefabs = false;
    forEachAuthored(document, [&](const std::string& scope, const SceneObject& object) {
        if (!wanted(scope, object)) {
            return;
        }
        if (scope.empty()) {
            inScene.push_back(object.id);
        } else {
            inPrefabs = true;
        }
    });
    return document.step(text, [&]() -> Result<void> {
        if (inPrefabs) {
            std::vector<Prefab> prefabs = document.prefabs();
            for (Prefab& prefab : prefabs) {
                for (SceneObject& object : prefab.objects) {
                    if (wanted(prefab.name, object)) {
                        change(prefab.name, object);
                    }
                }
            }
            document.setPrefabs(text, std::move(prefabs));
        }
        if (inScene.empty()) {
            return {};
        }
        return stepIn(document, text, {}, [&] {
            return document.changeAuthored(text, inScene, [&](SceneObject& object) { change({}, object); });
        });
    });
}

Result<void> retargetEverywhere(SceneDocument& document, const QString& text,
                                const std::unordered_map<ObjectId, ObjectId>& newIds) {
    const std::string home = document.scope();
    const auto renamed = [&](const std::string& scope, const Reference& reference, const std::string& target) {
        auto found = newIds.end();
        if (reference.kind == ReferenceKind::Object) {
            found = newIds.contains(target) ? newIds.find(target) : newIds.find(ObjectId(ownerOfId(target)));
        }
        return found != newIds.end() && reachesScope(document, scope, target, home) ? &*found : nullptr;
    };
    const auto refers = [&](const std::string& scope, const SceneObject& object) {
        bool any = false;
        forEachReference(object, [&](const Reference& reference, const std::string& target) {
            any = any || renamed(scope, reference, target) != nullptr;
        });
        return any;
    };
    return changeEverywhere(document, text, refers, [&](const std::string& scope, SceneObject& object) {
        rewriteReferences(object, [&](const Reference& reference, std::string& target) {
            if (const auto* ids = renamed(scope, reference, target)) {
                target.replace(0, ids->first.size(), ids->second);
            }
        });
    });
}

} // namespace fw
