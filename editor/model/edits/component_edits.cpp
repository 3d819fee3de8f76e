#include "editor/model/edits/component_edits.h"

#include "core/base/limits.h"
#include "core/scene/overrides.h"
#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scopes.h"
#include "editor/model/edits/mesh_fit.h"
#include "editor/model/edits/object_edits.h"

#include <framewalk/registry.h>

namespace fw {
namespace {

/// What happens to one object's components: `from` is swapped with `to`, or removed if there is no `to`.
struct Reordering {
    int from = 0;
    std::optional<int> to;
    std::string lostId; ///< The id of a removed component, or one that nothing else has.

    /// Whether the reference was to a removed component. It is then left dangling, so that it does not point at the
    /// next component.
    bool follow(ComponentRef& reference) const {
        int* index = std::get_if<int>(&reference);
        if (index != nullptr && to) {
            *index = *index == from ? *to : (*index == *to ? from : *index);
        } else if (index != nullptr) {
            reference = *index == from ? ComponentRef(lostId) : ComponentRef(*index - (*index > from ? 1 : 0));
        }
        return !to && reference == ComponentRef(lostId);
    }
};

/// Brings rules and overrides in line with reorderings in the document's scope.
class ComponentFollower {
public:
    ComponentFollower(SceneDocument& document, std::unordered_map<ObjectId, Reordering> reorderings)
        : document_(document), home_(document.scope()), reorderings_(std::move(reorderings)) {}

    /// In the scene and in every prefab.
    Result<void> updateAll(const QString& text) {
        std::vector<ObjectId> inScene;
        forEachAuthored(document_, [&](const std::string& scope, const SceneObject& object) {
            if (scope.empty() && concerns(scope, object)) {
                inScene.push_back(object.id);
            }
        });
        std::vector<Prefab> prefabs = document_.prefabs();
        for (Prefab& prefab : prefabs) {
            for (SceneObject& object : prefab.objects) {
                update(prefab.name, object);
            }
        }
        document_.setPrefabs(text, std::move(prefabs));
        if (inScene.empty()) {
            return {};
        }
        return stepIn(document_, text, {}, [&] {
            return document_.changeAuthored(text, inScene, [&](SceneObject& object) { update({}, object); });
        });
    }

private:
    [[nodiscard]] bool concerns(const std::string& scope, const SceneObject& object) const {
        bool found = std::any_of(object.overrides.begin(), object.overrides.end(),
                                 [&](const Override& it) { return ofOverride(object, it) != nullptr; });
        forEachAction(object, [&](const Action& it) { found = found || ofAction(scope, object, it) != nullptr; });
        return found;
    }

    void update(const std::string& scope, SceneObject& object) const {
        forEachAction(object, [&](Action& action) {
            if (const Reordering* reordering = ofAction(scope, object, action)) {
                reordering->follow(action.component);
            }
        });
        std::vector<Override> kept;
        for (Override& change : object.overrides) {
            const Reordering* reordering = ofOverride(object, change);
            if (reordering == nullptr || !change.component || !reordering->follow(*change.component)) {
                kept.push_back(std::move(change));
            }
        }
        object.overrides = std::move(kept);
    }

    static void forEachAction(auto& object, const auto& visit) {
        for (auto& component : object.components) {
            for (auto& property : component.properties) {
                if (auto* rules = property.value.template as<RuleList>()) {
                    std::for_each(rules->begin(), rules->end(), [&](auto& rule) { visit(rule.action); });
                }
            }
        }
    }

    [[nodiscard]] const Reordering* ofAction(const std::string& scope, const SceneObject& owner,
                                             const Action& action) const {
        if (action.kind != ActionKind::RemoveComponent &&
            (action.kind != ActionKind::Set || action.properties.empty())) {
            return nullptr;
        }
        const ObjectId& target = action.target.empty() || action.target == "$self" ? owner.id : action.target;
        const auto found = reorderings_.find(target);
        return found != reorderings_.end() && reachesScope(document_, scope, target, home_) ? &found->second : nullptr;
    }

    [[nodiscard]] const Reordering* ofOverride(const SceneObject& instance, const Override& change) const {
        if (!change.component || home_.empty()) {
            return nullptr;
        }
        for (const auto& [id, reordering] : reorderings_) {
            if (derivesFrom(document_.prefabs(), {instance.prefab, change.object}, {home_, id})) {
                return &reordering;
            }
        }
        return nullptr;
    }

    SceneDocument& document_;
    std::string home_;
    std::unordered_map<ObjectId, Reordering> reorderings_;
};

/// Swaps with the component at that distance, or removes for a distance of 0.
Result<void> reorderComponents(SceneDocument& document, const QString& text, const std::vector<ObjectId>& ids,
                               const ComponentKey& key, int distance) {
    std::unordered_map<ObjectId, Reordering> reorderings;
    const auto reorder = [&](SceneObject& object) {
        const int from = key.indexIn(object);
        const int to = from + distance;
        if (from < 0 || to < 0 || to >= std::ssize(object.components)) {
            return;
        }
        const auto component = object.components.begin() + from;
        if (distance != 0) {
            reorderings[object.id] = {from, to, {}};
            std::iter_swap(component, component + distance);
        } else {
            reorderings[object.id] = {from, std::nullopt,
                                      component->id.empty() ? unusedComponentId(object, key.type) : component->id};
            object.components.erase(component);
        }
    };
    return document.step(text, [&] {
        const auto changed = document.change(text, ids, reorder);
        return changed ? ComponentFollower(document, std::move(reorderings)).updateAll(text) : changed;
    });
}

/// In a prefab it gets an id, by which overrides name it.
void appendComponent(const SceneDocument& document, SceneObject& object, ComponentData component) {
    if (object.components.size() < limits::componentsPerObject) {
        component.id = document.scope().empty() ? std::string() : unusedComponentId(object, component.type);
        object.components.push_back(std::move(component));
    }
}

QString shortTitle(const ComponentData& component) {
    const FilePath* file = scriptFileOf(component);
    return file != nullptr ? toQString(file->path).section('/', -1) : toQString(component.type);
}

Result<void> addToEach(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentData& component,
                       bool fitted) {
    const ComponentType* type = document.registry().find(component.type);
    const QString text = QObject::tr("Add %1 to %2").arg(shortTitle(component), objectsText(document, ids));
    bool added = false;
    auto result = document.change(text, ids, [&](SceneObject& object) {
        if (type == nullptr || !type->single || ComponentKey{component.type}.indexIn(object) < 0) {
            ComponentData own = component;
            if (fitted) {
                fitToMesh(document, object, own);
            }
            appendComponent(document, object, std::move(own));
            added = true;
        }
    });
    return added || !result || ids.empty() ? result : failure("An object has at most one " + component.type + ".");
}

} // namespace

QString componentTitle(const ComponentData& component) {
    return toQString(component.type) + (scriptFileOf(component) != nullptr ? ": " + shortTitle(component) : QString());
}

QString componentText(const SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentKey& key) {
    const SceneObject* only = ids.size() == 1 ? document.find(ids.front()) : nullptr;
    const int index = only != nullptr ? key.indexIn(*only) : -1;
    return QObject::tr("%1 of %2")
        .arg(index >= 0 ? shortTitle(only->components[static_cast<std::size_t>(index)]) : toQString(key.type),
             objectsText(document, ids));
}

Result<void> addComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentData& component) {
    return addToEach(document, ids, component, false);
}

Result<void> addComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentType& type) {
    return addToEach(document, ids, {type.name, {}, {}}, true);
}

Result<void> changeComponent(SceneDocument& document, const QString& text, const std::vector<ObjectId>& ids,
                             const ComponentKey& key,
                             const std::function<void(const SceneObject&, ComponentData&)>& change) {
    return document.change(text.arg(componentText(document, ids, key)), ids, [&](SceneObject& object) {
        if (const int index = key.indexIn(object); index >= 0) {
            change(object, object.components[static_cast<std::size_t>(index)]);
        }
    });
}

Result<void> duplicateComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentKey& key) {
    const QString text = QObject::tr("Duplicate %1").arg(componentText(document, ids, key));
    return document.change(text, ids, [&](SceneObject& object) {
        if (const int index = key.indexIn(object); index >= 0) {
            appendComponent(document, object, object.components[static_cast<std::size_t>(index)]);
        }
    });
}

Result<void> removeComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentKey& key) {
    return reorderComponents(document, QObject::tr("Remove %1").arg(componentText(document, ids, key)), ids, key, 0);
}

Result<void> moveComponent(SceneDocument& document, const std::vector<ObjectId>& ids, const ComponentKey& key,
                           bool earlier) {
    const QString text = earlier ? QObject::tr("Move %1 up") : QObject::tr("Move %1 down");
    return reorderComponents(document, text.arg(componentText(document, ids, key)), ids, key, earlier ? -1 : 1);
}

ComponentRef nameComponent(SceneDocument& document, const ObjectId& id, int index) {
    const auto at = static_cast<std::size_t>(index);
    const SceneObject* object = document.find(id);
    if (object == nullptr || at >= object->components.size()) {
        return index;
    }
    std::string name = object->components[at].id;
    if (name.empty()) {
        name = unusedComponentId(*object, object->components[at].type);
        // It is refused for a component that comes from a prefab.
        if (!document.change(QObject::tr("Name a component of %1").arg(objectsText(document, {id})), {id},
                             [&](SceneObject& it) { it.components[at].id = name; })) {
            return index;
        }
    }
    return name;
}

} // namespace fw
