// The document's edits: each checks what is asked, and turns it into a `SceneEdit`.

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/hierarchy.h"
#include "core/scene/overrides.h"
#include "core/scene/references.h"
#include "editor/model/document/placement.h"
#include "editor/model/document/scene_document.h"

#include <set>

namespace fw {
namespace {

Diagnostic noSuchObject(const ObjectId& id) {
    return failure("There is no object " + inQuotes(id) + ".");
}

/// Members follow their prefab, and a prefab keeps its one root.
Result<void> checkMayLeave(const SceneDocument& document, const ObjectNode& node) {
    if (node.member) {
        return failure(inQuotes(node.object.displayName()) +
                       " is part of a prefab instance. Edit the prefab, or unpack the instance.");
    }
    if (!document.scope().empty() && node.parent == &document.root()) {
        return failure(inQuotes(node.object.displayName()) + " is the prefab's root, which must stay.");
    }
    return {};
}

/// Whether `prefab` is `part`, or holds an instance of it at any depth.
bool containsPrefab(const SceneDocument& document, const std::string& prefab, const std::string& part) {
    std::set<std::string> seen{prefab};
    std::vector<std::string> waiting{prefab};
    while (!waiting.empty() && !seen.contains(part)) {
        const Prefab* next = document.findPrefab(waiting.back());
        waiting.pop_back();
        if (next == nullptr) {
            continue;
        }
        for (const SceneObject& object : next->objects) {
            if (!object.prefab.empty() && seen.insert(object.prefab).second) {
                waiting.push_back(object.prefab);
            }
        }
    }
    return seen.contains(part);
}

Result<void> checkInstance(const SceneDocument& document, const SceneObject& object) {
    if (object.prefab.empty()) {
        return {};
    }
    if (document.findPrefab(object.prefab) == nullptr) {
        return failure("There is no prefab " + inQuotes(object.prefab) + ".");
    }
    if (!document.scope().empty() && containsPrefab(document, object.prefab, document.scope())) {
        return failure("The prefab " + inQuotes(document.scope()) + " would contain itself.");
    }
    return {};
}

/// Cuts the links to parents outside the list, and gives the number of levels.
Result<std::size_t> clearOutsideParents(ObjectList& objects) {
    std::unordered_set<std::string_view> ids;
    for (const SceneObject& object : objects) {
        ids.insert(object.id);
    }
    for (SceneObject& object : objects) {
        if (!ids.contains(object.parent)) {
            object.parent.clear();
        }
    }
    const auto built = buildHierarchy(objects);
    if (const auto* fault = std::get_if<HierarchyFault>(&built)) {
        return failure(fault->message);
    }
    const auto& hierarchy = std::get<Hierarchy>(built);
    std::vector<std::size_t> levels(objects.size());
    for (const std::uint32_t index : hierarchy.order) {
        const std::uint32_t parent = hierarchy.parent[index];
        levels[index] = parent == Hierarchy::none ? 1 : levels[parent] + 1;
    }
    return *std::max_element(levels.begin(), levels.end());
}

} // namespace

Result<void> SceneDocument::perform(const QString& text, SceneEdit edit) {
    return step(text, [&] {
        record(std::move(edit));
        return Result<void>{};
    });
}

Place SceneDocument::withinScope(Place place) const {
    if (!scope().empty() && place.parent.empty() && !root().children.empty()) {
        return {.parent = root().children.front()->object.id};
    }
    return place;
}

Result<void> SceneDocument::change(const QString& text, const std::vector<ObjectId>& ids, const Change& change) {
    ValueEdit edit{.scope = scope(), .objects = {}};
    std::unordered_map<const ObjectNode*, std::size_t> places; // Several members may share one instance.
    for (const ObjectId& id : ids) {
        const ObjectNode* target = node(id);
        if (target == nullptr) {
            return noSuchObject(id);
        }
        SceneObject changed = target->object;
        change(changed);
        changed.id = id;
        changed.parent = target->object.parent;
        if (changed == target->object) {
            continue;
        }
        const ObjectNode& owner = target->member ? *node(ownerOfId(id)) : *target;
        const auto [place, isNew] = places.emplace(&owner, edit.objects.size());
        if (isNew) {
            edit.objects.push_back(owner.link ? *owner.link : SceneObject{});
        }
        SceneObject& stored = edit.objects[place->second];
        auto updated = owner.link ? withEditedMember(stored, changed, content_->expander(), registry_)
                                  : Result<SceneObject>(std::move(changed));
        if (!updated) {
            return updated.error();
        }
        stored = std::move(*updated);
    }
    return perform(text, std::move(edit));
}

Result<void> SceneDocument::changeAuthored(const QString& text, const std::vector<ObjectId>& ids,
                                           const Change& change) {
    ValueEdit edit{.scope = scope(), .objects = {}};
    std::unordered_set<const SceneObject*> seen;
    for (const ObjectId& id : ids) {
        const SceneObject* before = authored(id);
        if (before == nullptr) {
            return noSuchObject(id);
        }
        if (!seen.insert(before).second) {
            continue;
        }
        SceneObject& changed = edit.objects.emplace_back(*before);
        change(changed);
        changed.id = id;
        changed.parent = before->parent;
        if (auto checked = changed.prefab == before->prefab ? Result<void>{} : checkInstance(*this, changed);
            !checked) {
            return checked;
        }
    }
    return perform(text, std::move(edit));
}

Result<void> SceneDocument::insert(const QString& text, ObjectList objects, const Place& place) {
    if (objects.empty()) {
        return {};
    }
    if (objectCount() + objects.size() > limits::objects) {
        return failure("A scene holds at most " + countText(limits::objects) + " objects.");
    }
    for (const SceneObject& object : objects) {
        if (object.id.empty() || node(object.id) != nullptr || object.id.find_first_of("#/") != ObjectId::npos) {
            return failure("The id " + inQuotes(object.id) + " is taken or not allowed.");
        }
        if (auto checked = checkInstance(*this, object); !checked) {
            return checked;
        }
    }
    const auto levels = clearOutsideParents(objects);
    if (!levels) {
        return levels.error();
    }
    const Place target = withinScope(place);
    if (auto checked = checkPlace(content_->tree(), target, *levels); !checked) {
        return checked;
    }
    std::vector<ObjectId> tops;
    for (SceneObject& object : objects) {
        if (object.parent.empty()) {
            object.persistent = object.persistent && target.parent.empty();
            tops.push_back(object.id);
        }
    }
    return step(text, [&] {
        record(StructureEdit{
            .scope = scope(), .added = std::move(objects), .places = slotsAt(content_->tree(), tops, target)});
        selection_.set(tops);
        return Result<void>{};
    });
}

Result<void> SceneDocument::remove(const QString& text, const std::vector<ObjectId>& ids) {
    std::vector<ObjectId> tops = topmost(ids);
    for (const ObjectId& id : tops) {
        if (auto checked = checkMayLeave(*this, *node(id)); !checked) {
            return checked;
        }
    }
    if (tops.empty()) {
        return {};
    }
    return step(text, [&] {
        record(StructureEdit{.scope = scope(), .removed = std::move(tops)});
        auto remaining = selection_.ids();
        std::erase_if(remaining, [&](const ObjectId& id) { return node(id) == nullptr; });
        selection_.set(std::move(remaining));
        return Result<void>{};
    });
}

Result<void> SceneDocument::checkMove(const std::vector<ObjectId>& ids, const Place& place) const {
    const Place target = withinScope(place);
    std::unordered_set<const ObjectNode*> ancestors;
    for (const ObjectNode* at = node(target.parent); at != nullptr; at = at->parent) {
        ancestors.insert(at);
    }
    std::size_t levels = 1;
    for (const ObjectId& id : topmost(ids)) {
        const ObjectNode& moved = *node(id);
        if (auto checked = checkMayLeave(*this, moved); !checked) {
            return checked;
        }
        if (ancestors.contains(&moved)) {
            return failure(inQuotes(moved.object.displayName()) + " cannot be moved into itself or a descendant.");
        }
        forEachBelow(moved, [&](const ObjectNode&, std::size_t depth) { levels = std::max(levels, depth + 2); });
    }
    return checkPlace(content_->tree(), target, levels);
}

Result<void> SceneDocument::move(const QString& text, const std::vector<ObjectId>& ids, const Place& place) {
    if (auto checked = checkMove(ids, place); !checked) {
        return checked;
    }
    const Place target = withinScope(place);
    const std::vector<ObjectId> tops = topmost(ids);
    std::vector<Slot> places = slotsAt(content_->tree(), tops, target);
    if (std::all_of(places.begin(), places.end(), [&](const Slot& slot) {
            return node(slot.id)->object.parent == slot.parent && node(slot.id)->row == slot.row;
        })) {
        return {};
    }
    const DMat4 newParent = worldMatrix(target.parent);
    ValueEdit transforms{.scope = scope(), .objects = {}};
    std::vector<ObjectId> distorted;
    for (const ObjectId& id : tops) {
        if (const SceneObject& object = *authored(id); object.parent != target.parent) {
            transforms.objects.push_back(object);
            transforms.objects.back().persistent = false; // Below the top level, an object follows its ancestor.
            transforms.objects.back().transform = keepInWorld(object.transform, worldMatrix(object.parent), newParent);
            if (!looksAlike(worldMatrix(id), newParent * toMatrix(transforms.objects.back().transform))) {
                distorted.push_back(id);
            }
        }
    }
    return step(text, [&] {
        record(std::move(transforms));
        record(StructureEdit{.scope = scope(), .places = std::move(places)});
        if (!distorted.empty()) {
            emit transformsLost(distorted);
        }
        return Result<void>{};
    });
}

void SceneDocument::setPrefabs(const QString& text, std::vector<Prefab> prefabs) {
    (void)perform(text, PrefabsEdit{std::move(prefabs)});
}

void SceneDocument::setSettings(const QString& text, Settings settings) {
    (void)perform(text, SettingsEdit{std::move(settings), description()});
}

void SceneDocument::setDescription(const QString& text, std::string description) {
    (void)perform(text, SettingsEdit{settings(), std::move(description)});
}

void SceneDocument::setAccepted(const QString& text, std::vector<Acceptance> accepted) {
    (void)perform(text, AcceptedEdit{std::move(accepted)});
}

} // namespace fw
