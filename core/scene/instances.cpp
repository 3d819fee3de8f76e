#include "core/scene/instances.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/overrides.h"
#include "core/scene/references.h"

#include <algorithm>
#include <iterator>

namespace fw {
namespace {

/// A few objects can be large, so their number alone does not bound what copying them costs.
constexpr std::uint64_t maxExpandedBytes = std::uint64_t{4} << 30U;

bool isInstance(const SceneObject& object) {
    return !object.prefab.empty();
}

bool holdsInstances(const ObjectList& objects) {
    return std::ranges::any_of(objects, isInstance);
}

std::uint64_t roughBytes(const Value& value) {
    std::uint64_t bytes = sizeof(Field);
    if (const auto* text = value.as<std::string>()) {
        bytes += text->size();
    } else if (const auto* opaque = value.as<Opaque>()) {
        bytes += opaque->text.size();
    } else if (const auto* rules = value.as<RuleList>()) {
        bytes += rules->size() * sizeof(Rule);
    } else if (const auto* list = value.as<ValueList>()) {
        for (const Value& item : *list) {
            bytes += roughBytes(item);
        }
    } else if (const auto* fields = value.as<Fields>()) {
        for (const Field& field : *fields) {
            bytes += roughBytes(field.value);
        }
    }
    return bytes;
}

std::uint64_t roughBytes(const SceneObject& object) {
    std::uint64_t bytes = sizeof(SceneObject) + object.id.size() + object.name.size();
    for (const std::string& tag : object.tags) {
        bytes += sizeof(std::string) + tag.size();
    }
    for (const ComponentData& component : object.components) {
        bytes += sizeof(ComponentData);
        for (const Field& property : component.properties) {
            bytes += roughBytes(property.value);
        }
    }
    for (const Override& change : object.overrides) {
        bytes += roughBytes(change.value);
    }
    return bytes;
}

Result<void> checkExpandedSize(std::uint64_t objects, std::uint64_t bytes) {
    if (objects > limits::objects) {
        return failure("linked instances expand past the limit of " + countText(limits::objects) + " objects");
    }
    if (bytes > maxExpandedBytes) {
        return failure("linked instances expand past the limit of " + countText(maxExpandedBytes >> 30U) + " GiB");
    }
    return {};
}

Diagnostic recursionFailure(const std::vector<std::string_view>& path, std::string_view name) {
    std::string chain;
    for (auto step = std::find(path.begin(), path.end(), name); step != path.end(); ++step) {
        chain += inQuotes(*step) + " -> ";
    }
    return failure("prefab " + inQuotes(name) + " contains itself (recursion: " + chain + inQuotes(name) + ")");
}

Diagnostic nestingFailure(std::string_view name) {
    return failure("prefab " + inQuotes(name) + " is nested past the limit of " +
                   std::to_string(InstanceExpander::maxNesting) + " prefabs");
}

bool isPrefabRoot(const SceneObject& object) {
    return object.parent.empty();
}

} // namespace

InstanceExpander::InstanceExpander(const std::vector<Prefab>& prefabs) : prefabs_(prefabs) {
    for (const Prefab& prefab : prefabs) {
        entries_[prefab.name].prefab = &prefab;
    }
}

Result<void> InstanceExpander::check(const ObjectList& objects) {
    std::vector<std::string_view> path;
    const auto extent = measure(objects, path);
    return extent ? Result<void>() : extent.error();
}

Result<void> InstanceExpander::checkPrefabs() {
    Extent total;
    for (const Prefab& prefab : prefabs_) {
        if (!holdsInstances(prefab.objects)) {
            continue;
        }
        std::vector<std::string_view> path;
        const auto extent = measurePrefab(prefab.name, path);
        if (!extent) {
            return extent.error();
        }
        total.objects += extent->objects;
        total.bytes += extent->bytes;
    }
    return checkExpandedSize(total.objects, total.bytes);
}

Result<ObjectList> InstanceExpander::expand(const SceneObject& instance) {
    const auto prefab = prefabObjects(instance.prefab);
    if (!prefab) {
        return prefab.error();
    }
    return instantiate(instance);
}

Result<ObjectList> InstanceExpander::expand(const ObjectList& objects) {
    if (const auto checked = check(objects); !checked) {
        return checked.error();
    }
    return instantiateAll(objects);
}

Result<const ObjectList*> InstanceExpander::prefabObjects(const std::string& name) {
    std::vector<std::string_view> path;
    if (const auto extent = measurePrefab(name, path); !extent) {
        return extent.error();
    }
    return &*expanded(name).objects;
}

Result<InstanceExpander::Extent> InstanceExpander::measure(const ObjectList& objects,
                                                           std::vector<std::string_view>& path) {
    Extent total;
    for (const SceneObject& object : objects) {
        Extent inner{.objects = 1};
        if (isInstance(object)) {
            if (!entries_.contains(object.prefab)) {
                return failure("object " + inQuotes(object.id) + " is an instance of the missing prefab " +
                               inQuotes(object.prefab));
            }
            auto measured = measurePrefab(object.prefab, path);
            if (!measured) {
                return measured;
            }
            inner = *measured;
        }
        total.objects += inner.objects;
        total.bytes += inner.bytes + roughBytes(object) + 2 * object.id.size() * inner.objects;
        total.nesting = std::max(total.nesting, inner.nesting);
        if (const auto fits = checkExpandedSize(total.objects, total.bytes); !fits) {
            return fits.error();
        }
    }
    return total;
}

Result<InstanceExpander::Extent> InstanceExpander::measurePrefab(const std::string& name,
                                                                 std::vector<std::string_view>& path) {
    const auto found = entries_.find(name);
    if (found == entries_.end()) {
        return failure("the prefab " + inQuotes(name) + " is missing");
    }
    Entry& entry = found->second;
    if (entry.extent) {
        return *entry.extent;
    }
    if (std::find(path.begin(), path.end(), name) != path.end()) {
        return recursionFailure(path, name);
    }
    if (path.size() >= maxNesting) {
        return nestingFailure(name);
    }
    const ObjectList& objects = entry.prefab->objects;
    if (std::count_if(objects.begin(), objects.end(), isPrefabRoot) != 1) {
        return failure("prefab " + inQuotes(name) + " must have exactly one root");
    }
    path.push_back(name);
    auto extent = measure(objects, path);
    path.pop_back();
    if (!extent) {
        return extent;
    }
    if (++extent->nesting > maxNesting) {
        return nestingFailure(name);
    }
    entry.extent = *extent;
    return extent;
}

const InstanceExpander::Entry& InstanceExpander::expanded(const std::string& name) {
    Entry& entry = entries_.at(name);
    if (!entry.objects) {
        ObjectList objects = instantiateAll(entry.prefab->objects);
        const auto root = std::find_if(objects.begin(), objects.end(), isPrefabRoot);
        std::rotate(objects.begin(), root, std::next(root));
        entry.objects = std::move(objects);
        for (const SceneObject& object : entry.prefab->objects) {
            entry.ids.insert(object.id);
        }
    }
    return entry;
}

ObjectList InstanceExpander::instantiate(const SceneObject& instance) {
    const Entry& entry = expanded(instance.prefab);
    const ObjectId& rootId = entry.objects->front().id;

    ObjectList members = *entry.objects;
    for (SceneObject& member : members) {
        member.name = member.displayName();
        member.id = memberId(instance.id, rootId, member.id);
        member.parent = isPrefabRoot(member) ? instance.parent : memberId(instance.id, rootId, member.parent);
        rewriteReferences(member, [&](const Reference& reference, std::string& target) {
            if (reference.kind == ReferenceKind::Object && entry.ids.contains(ownerOfId(target))) {
                target = memberId(instance.id, rootId, target);
            }
        });
    }

    // Overrides come after the rewriting, since their references are the instance's and not the prefab's.
    if (!instance.overrides.empty()) {
        std::unordered_map<std::string_view, SceneObject*> byIdInPrefab;
        for (std::size_t index = 0; index < members.size(); ++index) {
            byIdInPrefab.emplace((*entry.objects)[index].id, &members[index]);
        }
        for (const Override& change : instance.overrides) {
            if (const auto member = byIdInPrefab.find(change.object); member != byIdInPrefab.end()) {
                applyOverride(*member->second, change);
            }
        }
    }

    SceneObject& root = members.front();
    root.name = instance.name;
    root.enabled = instance.enabled;
    root.transform = instance.transform;
    root.prefab = instance.prefab;
    root.persistent = root.persistent || instance.persistent;
    for (const std::string& tag : instance.tags) {
        if (std::ranges::count(root.tags, tag) == 0) {
            root.tags.push_back(tag);
        }
    }
    root.unknown = instance.unknown;
    root.comments = instance.comments.tree ? instance.comments : root.comments;
    root.components.insert(root.components.end(), instance.components.begin(), instance.components.end());
    return members;
}

ObjectList InstanceExpander::instantiateAll(const ObjectList& objects) {
    std::unordered_map<std::string_view, const SceneObject*> waiting;
    for (const SceneObject& object : objects) {
        if (isInstance(object)) {
            waiting.emplace(object.id, &object);
        }
    }

    ObjectList result;
    result.reserve(objects.size());
    std::unordered_map<std::string_view, SceneObject> earlyRoots;
    const auto append = [&](ObjectList& members, std::ptrdiff_t first) {
        std::move(members.begin() + first, members.end(), std::back_inserter(result));
    };
    for (const SceneObject& object : objects) {
        // A child may be listed before its parent, and must still come after the parent's members.
        if (const auto parent = waiting.find(object.parent); parent != waiting.end()) {
            ObjectList members = instantiate(*parent->second);
            earlyRoots.emplace(parent->first, std::move(members.front()));
            append(members, 1);
            waiting.erase(parent);
        }
        if (!isInstance(object)) {
            result.push_back(object);
        } else if (auto early = earlyRoots.extract(object.id)) {
            result.push_back(std::move(early.mapped()));
        } else {
            ObjectList members = instantiate(object);
            append(members, 0);
            waiting.erase(object.id);
        }
    }
    return result;
}

bool hasInstances(const Scene& scene) {
    return holdsInstances(scene.objects) || std::ranges::any_of(scene.prefabs, holdsInstances, &Prefab::objects);
}

Result<Scene> expandInstances(const Scene& scene) {
    InstanceExpander expander(scene.prefabs);
    if (const auto checked = expander.checkPrefabs(); !checked) {
        return checked.error();
    }
    auto objects = expander.expand(scene.objects);
    if (!objects) {
        return objects.error();
    }
    Scene result{.description = scene.description,
                 .settings = scene.settings,
                 .prefabs = scene.prefabs,
                 .objects = std::move(*objects),
                 .unknown = scene.unknown,
                 .spellings = scene.spellings,
                 .folder = scene.folder,
                 .comments = scene.comments,
                 .sandbox = scene.sandbox,
                 .accepted = scene.accepted,
                 .pathInProject = scene.pathInProject};
    for (Prefab& prefab : result.prefabs) {
        if (holdsInstances(prefab.objects)) {
            prefab.objects = **expander.prefabObjects(prefab.name);
        }
    }
    return result;
}

} // namespace fw
