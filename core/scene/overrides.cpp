#include "core/scene/overrides.h"

#include "core/base/text.h"
#include "core/scene/prefab_root.h"
#include "core/scene/references.h"

#include <framewalk/registry.h>

#include <algorithm>

namespace fw {
namespace {

template <class T>
bool assignOverride(T& target, const Value& value) {
    const T* held = value.as<T>();
    if (held != nullptr) {
        target = *held;
    }
    return held != nullptr;
}

bool overrideTags(std::vector<std::string>& tags, const Value& value) {
    const auto* list = value.as<ValueList>();
    if (list == nullptr || !std::ranges::all_of(*list, [](const Value& tag) { return tag.as<std::string>(); })) {
        return false;
    }
    tags.clear();
    for (const Value& tag : *list) {
        tags.push_back(*tag.as<std::string>());
    }
    return true;
}

void addTagsOverride(const SceneObject& base, const std::vector<std::string>& tags, const ObjectId& id,
                     std::vector<Override>& overrides) {
    if (tags != base.tags) {
        overrides.push_back({id, std::nullopt, "tags", ValueList(tags.begin(), tags.end()), {}});
    }
}

/// Sorts the tags of an instance's edited root into those that it keeps of its prefab's, and its own.
void takeRootTags(const SceneObject& base, const SceneObject& edited, const ObjectId& id, SceneObject& instance,
                  std::vector<Override>& overrides) {
    std::vector<std::string> inherited = base.tags;
    std::erase_if(inherited, [&](const std::string& tag) { return std::ranges::count(edited.tags, tag) == 0; });
    addTagsOverride(base, inherited, id, overrides);
    std::vector<std::string> own = edited.tags;
    std::erase_if(own, [&](const std::string& tag) {
        return std::ranges::count(inherited, tag) > 0 && std::ranges::count(instance.tags, tag) == 0;
    });
    instance.tags = std::move(own);
}

bool overrideOwnField(SceneObject& object, const Override& change) {
    const std::string& name = change.property;
    return (name == "name" && assignOverride(object.name, change.value)) ||
           (name == "enabled" && assignOverride(object.enabled, change.value)) ||
           (name == "tags" && overrideTags(object.tags, change.value)) ||
           (name == "position" && assignOverride(object.transform.position, change.value)) ||
           (name == "rotation" && assignOverride(object.transform.rotation, change.value)) ||
           (name == "scale" && assignOverride(object.transform.scale, change.value));
}

void addOwnFieldOverrides(const SceneObject& base, const SceneObject& edited, const ObjectId& id,
                          std::vector<Override>& overrides) {
    const auto compare = [&](const char* name, const auto& before, const auto& after) {
        if (before != after) {
            overrides.push_back({id, std::nullopt, name, after, {}});
        }
    };
    compare("name", base.name, edited.name);
    compare("enabled", base.enabled, edited.enabled);
    compare("position", base.transform.position, edited.transform.position);
    compare("rotation", base.transform.rotation, edited.transform.rotation);
    compare("scale", base.transform.scale, edited.transform.scale);
    addTagsOverride(base, edited.tags, id, overrides);
}

/// What an override must hold to turn `before` into `after`; empty if nothing.
Value differenceBetween(const Value& before, const Value& after) {
    const auto* oldFields = before.as<Fields>();
    const auto* newFields = after.as<Fields>();
    if (oldFields == nullptr || newFields == nullptr) {
        return before == after ? Value() : after;
    }
    Fields changed;
    for (const Field& field : *newFields) {
        const Value* old = findField(*oldFields, field.name);
        if (old == nullptr || *old != field.value) {
            changed.push_back(field);
        }
    }
    return changed.empty() ? Value() : Value(std::move(changed));
}

void addPropertyOverrides(const ComponentData& base, const ComponentData& edited, const ComponentType* type,
                          Override place, std::vector<Override>& overrides) {
    if (base.disabled != edited.disabled && canBeSwitchedOff(type)) {
        overrides.push_back({place.object, place.component, std::string(disabledField), edited.disabled, {}, {}, true});
    }
    const auto compare = [&](const std::string& name, const Value& fallback) {
        const Value* before = findField(base.properties, name);
        const Value* after = findField(edited.properties, name);
        place.value = differenceBetween(before != nullptr ? *before : fallback, after != nullptr ? *after : fallback);
        if (!place.value.empty()) {
            place.property = name;
            overrides.push_back(place);
        }
    };
    if (type != nullptr) {
        for (const PropertyInfo& property : type->properties) {
            compare(property.name, property.defaultValue);
        }
    }
    for (const Field& property : edited.properties) {
        const bool isReplaced = property.name == disabledField && base.disabled != edited.disabled;
        if ((type == nullptr || type->findProperty(property.name) == nullptr) && !isReplaced) {
            compare(property.name, Value());
        }
    }
}

bool keepsPrefabStructure(const SceneObject& base, const SceneObject& edited, bool isRoot) {
    const auto sameComponent = [](const ComponentData& one, const ComponentData& other) {
        return one.type == other.type && one.id == other.id;
    };
    const bool fits = isRoot ? edited.components.size() >= base.components.size()
                             : edited.components.size() == base.components.size() && edited.parent == base.parent;
    return fits && std::equal(base.components.begin(), base.components.end(), edited.components.begin(), sameComponent);
}

std::optional<std::size_t> componentOverridden(const SceneObject& member, const Override& change) {
    return change.component ? findComponent(member, *change.component) : std::nullopt;
}

/// Updates the overrides of one member where they stand, so that an edit is a small diff. Those that name nothing stay.
void replaceOverrides(std::vector<Override>& overrides, const ObjectId& id, const SceneObject& base,
                      std::vector<Override> wanted) {
    std::vector<Override> result;
    for (Override& old : overrides) {
        const auto component = componentOverridden(base, old);
        if (old.object != id || (old.component && !component)) {
            result.push_back(std::move(old));
            continue;
        }
        const auto match = std::find_if(wanted.begin(), wanted.end(), [&](const Override& change) {
            return change.property == old.property && componentOverridden(base, change) == component;
        });
        if (match != wanted.end()) {
            old.value = std::move(match->value);
            old.isSwitch = match->isSwitch;
            result.push_back(std::move(old));
            wanted.erase(match);
        }
    }
    result.insert(result.end(), wanted.begin(), wanted.end());
    overrides = std::move(result);
}

} // namespace

bool canBeSwitchedOff(const ComponentType* type) {
    return type == nullptr || type->findProperty(disabledField) == nullptr;
}

ObjectId memberId(std::string_view instanceId, std::string_view rootId, std::string_view idInPrefab) {
    ObjectId id(instanceId);
    if (idInPrefab != rootId) {
        id.append("/").append(idInPrefab);
    }
    return id;
}

ObjectId idInPrefab(std::string_view instanceId, std::string_view rootId, std::string_view memberId) {
    return ObjectId(memberId.size() > instanceId.size() ? memberId.substr(instanceId.size() + 1) : rootId);
}

std::optional<std::size_t> findComponent(const SceneObject& object, const ComponentRef& reference) {
    const auto* id = std::get_if<std::string>(&reference);
    for (std::size_t index = 0; index < object.components.size(); ++index) {
        if (id != nullptr ? object.components[index].id == *id : static_cast<int>(index) == std::get<int>(reference)) {
            return index;
        }
    }
    return std::nullopt;
}

std::string unusedComponentId(const SceneObject& object, std::string_view type) {
    std::string stem(type);
    if (!stem.empty() && stem.front() >= 'A' && stem.front() <= 'Z') {
        stem.front() = static_cast<char>(stem.front() - 'A' + 'a');
    }
    std::string id = stem;
    for (int number = 2; findComponent(object, id); ++number) {
        id = stem + std::to_string(number);
    }
    return id;
}

std::optional<PrefabMember> originOf(const std::vector<Prefab>& prefabs, const SceneObject& instance,
                                     std::string_view id) {
    const auto prefab = std::ranges::find(prefabs, instance.prefab, &Prefab::name);
    const SceneObject* root = prefab != prefabs.end() ? rootOf(*prefab) : nullptr;
    return root != nullptr ? std::optional(PrefabMember{prefab->name, idInPrefab(instance.id, root->id, id)})
                           : std::nullopt;
}

bool derivesFrom(const std::vector<Prefab>& prefabs, PrefabMember member, const PrefabMember& origin) {
    // The bound is for prefabs that contain themselves.
    for (int level = 0; level < InstanceExpander::maxNesting && member != origin; ++level) {
        const auto prefab = std::ranges::find(prefabs, member.prefab, &Prefab::name);
        if (prefab == prefabs.end()) {
            return false;
        }
        const auto owner = std::ranges::find(prefab->objects, ownerOfId(member.id), &SceneObject::id);
        auto inner = owner == prefab->objects.end() ? std::nullopt : originOf(prefabs, *owner, member.id);
        if (!inner) {
            return false;
        }
        member = std::move(*inner);
    }
    return member == origin;
}

bool applyOverride(SceneObject& object, const Override& change) {
    if (!change.component) {
        return overrideOwnField(object, change);
    }
    const auto index = findComponent(object, *change.component);
    if (!index) {
        return false;
    }
    if (change.isSwitch) {
        return assignOverride(object.components[*index].disabled, change.value);
    }
    Fields& properties = object.components[*index].properties;
    const Value* old = findField(properties, change.property);
    if (old == nullptr || old->as<Fields>() == nullptr || change.value.as<Fields>() == nullptr) {
        setField(properties, change.property, change.value);
        return true;
    }
    Fields merged = *old->as<Fields>();
    for (const Field& field : *change.value.as<Fields>()) {
        setField(merged, field.name, field.value);
    }
    setField(properties, change.property, std::move(merged));
    return true;
}

Result<SceneObject> withEditedMember(const SceneObject& instance, const SceneObject& edited, InstanceExpander& expander,
                                     const Registry& registry) {
    SceneObject bare = instance;
    bare.components.clear();
    bare.overrides.clear();
    bare.tags.clear();
    bare.persistent = false;
    const auto members = expander.expand(bare);
    if (!members) {
        return members.error();
    }
    const auto base = std::ranges::find(*members, edited.id, &SceneObject::id);
    if (base == members->end()) {
        return failure(inQuotes(edited.id) + " is no part of the instance " + inQuotes(instance.id));
    }
    const bool isRoot = base == members->begin();
    if (!keepsPrefabStructure(*base, edited, isRoot)) {
        return failure("the structure of " + inQuotes(base->displayName()) + " comes from the prefab " +
                       inQuotes(instance.prefab) + ": edit the prefab, or unpack the instance");
    }
    if (isRoot && base->persistent && !edited.persistent) {
        return failure(inQuotes(base->displayName()) + " is persistent because the prefab " +
                       inQuotes(instance.prefab) + " is: edit the prefab, or unpack the instance");
    }

    const ObjectId id = idInPrefab(instance.id, (*expander.prefabObjects(instance.prefab))->front().id, edited.id);
    SceneObject result = instance;
    std::vector<Override> wanted;
    if (isRoot) {
        result.name = edited.name;
        result.enabled = edited.enabled;
        result.transform = edited.transform;
        result.persistent = base->persistent ? instance.persistent : edited.persistent;
        takeRootTags(*base, edited, id, result, wanted);
        result.components.assign(edited.components.begin() + std::ssize(base->components), edited.components.end());
    } else {
        addOwnFieldOverrides(*base, edited, id, wanted);
    }
    for (std::size_t index = 0; index < base->components.size(); ++index) {
        const ComponentData& component = base->components[index];
        const auto reference =
            component.id.empty() ? ComponentRef(static_cast<int>(index)) : ComponentRef(component.id);
        addPropertyOverrides(component, edited.components[index], registry.find(component.type),
                             {id, reference, {}, {}, {}}, wanted);
    }
    replaceOverrides(result.overrides, id, *base, std::move(wanted));
    return result;
}

} // namespace fw
