#include "core/check/scene_index.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/references.h"

namespace fw {

SceneIndex::SceneIndex(const Scene& scene) : scene_(scene), expander_(scene.prefabs) {
    for (const Prefab& prefab : scene.prefabs) {
        members_.try_emplace(prefab.name);
    }
}

const SceneObject* SceneIndex::resolve(std::string_view id, std::string_view inPrefab) {
    if (const SceneObject* own = member(inPrefab, id)) {
        return own;
    }
    if (!prefabOfSpawnedId(id).empty()) {
        return resolveSpawned(id);
    }
    if (objects_.empty()) {
        for (const SceneObject& object : scene_.objects) {
            objects_.emplace(object.id, &object);
        }
    }
    const std::string_view owner = ownerOfId(id);
    const auto found = objects_.find(owner);
    if (found == objects_.end()) {
        return nullptr;
    }
    return owner == id ? found->second : belowRoot(found->second->prefab, id.substr(owner.size() + 1));
}

bool SceneIndex::isReachable(std::string_view id, std::string_view inPrefab) {
    const bool found = resolve(id, inPrefab) != nullptr;
    if (found || inPrefab.empty()) {
        return found;
    }
    if (!scopesUsing_) {
        const auto addHost = [&hosts = scopesUsing_.emplace()](std::string_view scope, const ObjectList& objects) {
            for (const SceneObject& object : objects) {
                if (!object.prefab.empty()) {
                    hosts[object.prefab].insert(scope);
                }
            }
        };
        addHost({}, scene_.objects);
        for (const Prefab& prefab : scene_.prefabs) {
            addHost(prefab.name, prefab.objects);
        }
    }
    std::set<std::string_view> seen{inPrefab};
    for (std::vector waiting{inPrefab}; !waiting.empty();) {
        const auto hosts = scopesUsing_->find(waiting.back());
        waiting.pop_back();
        if (hosts == scopesUsing_->end()) {
            return false;
        }
        for (const std::string_view host : hosts->second) {
            if (member(host, id) == nullptr && seen.insert(host).second) {
                waiting.push_back(host);
            }
        }
    }
    return true;
}

const SceneObject* SceneIndex::member(std::string_view prefab, std::string_view id) {
    const auto entry = members_.find(prefab);
    if (entry == members_.end()) {
        return nullptr;
    }
    ById& members = entry->second;
    if (members.empty()) {
        const auto expanded = expander_.prefabObjects(std::string(prefab));
        for (const SceneObject& object : expanded ? **expanded : scene_.findPrefab(prefab)->objects) {
            members.emplace(object.id, &object);
            if (expanded && !object.prefab.empty()) {
                expandedInstances_.insert(&object);
            }
        }
    }
    const auto found = members.find(id);
    return found != members.end() ? found->second : nullptr;
}

std::size_t SceneIndex::depthOf(const SceneObject* object, std::string_view inPrefab) {
    std::size_t depth = 0;
    for (; object != nullptr && depth <= limits::hierarchyDepth; ++depth) {
        object = object->parent.empty() ? nullptr : resolve(object->parent, inPrefab);
    }
    return depth;
}

std::size_t SceneIndex::depthWithMembers(const SceneObject& instance, std::string_view inPrefab) {
    const auto [height, isNew] = heights_.try_emplace(instance.prefab, 1);
    if (const auto members = isNew ? expander_.prefabObjects(instance.prefab) : failure({})) {
        for (const SceneObject& object : **members) {
            height->second = std::max(height->second, depthOf(&object, instance.prefab));
        }
    }
    return depthOf(&instance, inPrefab) + height->second - 1;
}

std::vector<const ComponentData*> SceneIndex::componentsOf(const SceneObject& object) {
    std::vector<const ComponentData*> components;
    for (const SceneObject* holder :
         {expandedInstances_.contains(&object) ? nullptr : rootOf(object.prefab), &object}) {
        for (std::size_t index = 0; holder != nullptr && index < holder->components.size(); ++index) {
            components.push_back(&holder->components[index]);
        }
    }
    return components;
}

bool SceneIndex::outlastsScene(const SceneObject& object, std::string_view inPrefab) {
    const SceneObject* top = inPrefab.empty() ? &object : rootOf(inPrefab);
    for (std::size_t depth = 0; top != nullptr && !top->parent.empty() && depth < limits::hierarchyDepth; ++depth) {
        top = resolve(top->parent, {});
    }
    const SceneObject* root = top != nullptr ? rootOf(top->prefab) : nullptr;
    return top != nullptr && (top->persistent || (root != nullptr && root->persistent));
}

std::string SceneIndex::hintForObject(std::string_view id, std::string_view inPrefab) {
    if (hintsLeft_-- <= 0) {
        return {};
    }
    std::vector<std::string_view> ids{"$self", "$other"};
    const Prefab* prefab = scene_.findPrefab(inPrefab);
    for (const ObjectList* list : {prefab != nullptr ? &prefab->objects : &scene_.objects, &scene_.objects}) {
        for (const SceneObject& object : *list) {
            if (object.name == id) {
                return "; that is the name of the object with the id " + inQuotes(object.id);
            }
            ids.emplace_back(object.id);
        }
    }
    return didYouMean(id, ids);
}

std::string SceneIndex::hintForPrefab(std::string_view name) {
    if (hintsLeft_-- <= 0) {
        return {};
    }
    return didYouMean(name, listNames(scene_.prefabs));
}

const SceneObject* SceneIndex::rootOf(std::string_view prefab) {
    if (!hasPrefab(prefab)) {
        return nullptr;
    }
    const auto expanded = expander_.prefabObjects(std::string(prefab));
    return expanded ? member(prefab, (*expanded)->front().id) : nullptr;
}

const SceneObject* SceneIndex::belowRoot(std::string_view prefab, std::string_view id) {
    const SceneObject* found = member(prefab, id);
    return found != nullptr && !found->parent.empty() ? found : nullptr;
}

const SceneObject* SceneIndex::resolveSpawned(std::string_view id) {
    const std::string_view prefab = prefabOfSpawnedId(id);
    const std::string_view root = ownerOfId(id);
    const std::string_view number = root.substr(std::min(prefab.size() + 1, root.size()));
    if (number.empty() || number.front() == '0' || number.find_first_not_of("0123456789") != std::string_view::npos) {
        return nullptr;
    }
    return root == id ? rootOf(prefab) : belowRoot(prefab, id.substr(root.size() + 1));
}

} // namespace fw
