#include "core/scene/unpack.h"

#include "core/base/text.h"
#include "core/scene/overrides.h"

#include <framewalk/registry.h>

namespace fw {
namespace {

/// An instance of `prefab` that expands to `parts`, of which the first is its root.
Result<SceneObject> relink(const std::string& prefab, std::span<const SceneObject* const> parts,
                           InstanceExpander& expander, const Registry& registry) {
    SceneObject link = *parts.front();
    link.prefab = prefab;
    link.components.clear();
    link.tags.clear();
    link.persistent = false;
    for (const SceneObject* part : parts) {
        auto edited = withEditedMember(link, *part, expander, registry);
        if (!edited) {
            return edited;
        }
        link = std::move(*edited);
    }
    return link;
}

/// `members` and `inPrefab` are the same objects, in the instance and in its prefab.
NewIds idsAfterUnpacking(const ObjectList& members, const ObjectList& inPrefab, const IdChooser& chooseId) {
    std::unordered_map<std::string_view, ObjectId> owners{{inPrefab.front().id, members.front().id}};
    NewIds newIds;
    for (std::size_t index = 1; index < members.size(); ++index) {
        const ObjectId& id = inPrefab[index].id;
        const auto [owner, isNew] = owners.try_emplace(ownerOfId(id));
        if (isNew) {
            owner->second = chooseId(owner->first);
        }
        newIds.emplace(members[index].id, owner->second + id.substr(owner->first.size()));
    }
    return newIds;
}

} // namespace

Result<void> resolveComponentClashes(SceneObject& object, const Registry& registry) {
    std::unordered_set<std::string> ids;
    std::unordered_set<const ComponentType*> singles;
    for (ComponentData& component : object.components) {
        const ComponentType* type = registry.find(component.type);
        if (type != nullptr && type->single && !singles.insert(type).second) {
            return failure(inQuotes(object.displayName()) + " has a " + type->name +
                           " of its own and one from its prefab: remove one of them first");
        }
        if (!component.id.empty() && !ids.insert(component.id).second) {
            component.id = unusedComponentId(object, component.type);
        }
    }
    return {};
}

Result<Unpacked> unpackInstance(const SceneObject& instance, const std::vector<Prefab>& prefabs,
                                const Registry& registry, const IdChooser& chooseId) {
    InstanceExpander expander(prefabs);
    auto members = expander.expand(instance);
    if (!members) {
        return members.error();
    }
    const ObjectList& inPrefab = **expander.prefabObjects(instance.prefab);
    Unpacked result{.objects = {}, .newIds = idsAfterUnpacking(*members, inPrefab, chooseId)};

    std::unordered_map<std::string_view, std::vector<const SceneObject*>> parts;
    for (SceneObject& member : *members) {
        for (ObjectId* id : {&member.id, &member.parent}) {
            if (const auto renamed = result.newIds.find(*id); renamed != result.newIds.end()) {
                *id = renamed->second;
            }
        }
        rewriteReferences(member, [&](const Reference& reference, std::string& target) {
            if (reference.kind == ReferenceKind::Object) {
                target = idAfter(result.newIds, target);
            }
        });
        auto& group = parts[ownerOfId(member.id)];
        group.insert(ownerOfId(member.id) == member.id ? group.begin() : group.end(), &member);
    }

    members->front().prefab = inPrefab.front().prefab;
    for (const SceneObject& member : *members) {
        const auto group = parts.find(member.id);
        if (group == parts.end()) {
            continue;
        }
        auto object = member.prefab.empty() ? member : relink(member.prefab, group->second, expander, registry);
        if (const auto settled = object ? resolveComponentClashes(*object, registry) : object.error(); !settled) {
            return settled.error();
        }
        result.objects.push_back(std::move(*object));
    }
    return result;
}

} // namespace fw
