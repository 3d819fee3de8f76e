#include "core/references/reference_tracker.h"

#include "core/base/text.h"
#include "core/scene/overrides.h"
#include "core/scene/script_data.h"

#include <algorithm>

namespace fw {
namespace {

/// Whether the text of that script is saved in `listed`, and not in its prefab.
bool savesText(const SceneObject& listed, const SceneObject& object, std::size_t component, const Scene& scene) {
    if (object.id == listed.id && component + listed.components.size() >= object.components.size()) {
        return true;
    }
    const auto origin = originOf(scene.prefabs, listed, object.id);
    return origin && std::ranges::any_of(listed.overrides, [&](const Override& change) {
               return change.object == origin->id && change.property == "source" && change.component &&
                      findComponent(object, *change.component) == component;
           });
}

std::string placeText(const SceneObject& object, int component, int line, const FilePath& module = {}) {
    const ComponentData& holder = object.components.at(static_cast<std::size_t>(component));
    const FilePath* file = module.path.empty() ? scriptFileOf(holder) : &module;
    return inQuotes(object.displayName()) + ", " + (file != nullptr && line > 0 ? file->path : holder.type) +
           (line > 0 ? ", line " + std::to_string(line) : "");
}

} // namespace

ReferenceTracker::ReferenceTracker(ReferenceIndex& index, const Scene& before, Renaming renaming,
                                   RenamedIds::SceneLookup findInScene)
    : index_(index), renaming_(std::move(renaming)), ids_(renaming_, before.prefabs, std::move(findInScene)),
      resolverBefore_(before), accepted_(before.accepted) {
    for (Acceptance& entry : accepted_) {
        for (ObjectId& id : entry.objects) {
            id = ids_.after({}, id);
        }
    }
}

void ReferenceTracker::record(const Prefab& prefab) {
    for (const SceneObject& object : prefab.objects) {
        record(prefab.name, object);
    }
}

void ReferenceTracker::record(const std::string& scope, const SceneObject& listed) {
    ByMember found;
    // In a prefab a reference that does not change can still break, if it comes from a nested prefab that changes.
    bool affected = !scope.empty() || renaming_.prefabs.contains(listed.prefab);
    if (const auto members = listed.prefab.empty() ? failure({}) : resolverBefore_.expander().expand(listed)) {
        for (const SceneObject& member : *members) {
            affected = recordRunning(scope, listed, member, found) || affected;
        }
    } else {
        affected = recordRunning(scope, listed, listed, found) || affected;
    }

    std::vector<ObjectId> overridden;
    for (const Override& change : listed.overrides) {
        overridden.push_back(listed.prefab.empty() ? change.object : ids_.ownAfter(listed.prefab, change.object));
    }
    const bool overridesMove = !std::ranges::equal(overridden, listed.overrides, {}, {}, &Override::object);
    if (!affected && !overridesMove) {
        return;
    }
    const std::string scopeAfter = renaming_.prefabAfter(scope);
    ByObject& objects = wanted_[scopeAfter];
    objects.try_emplace(ObjectId(ownerOfId(ids_.ownAfter(scope, listed.id))));
    for (auto& [id, bindings] : found) {
        objects[ObjectId(ownerOfId(id))][id] = std::move(bindings);
    }
    if (overridesMove) {
        overridden_[{scopeAfter, listed.id}] = std::move(overridden);
    }
}

bool ReferenceTracker::recordRunning(const std::string& scope, const SceneObject& listed, const SceneObject& object,
                                     ByMember& found) {
    const BoundObject bound(index_, resolverBefore_, listed, object);
    std::vector<Binding> bindings = bound.bindings();
    addComputed(object, bound, bindings);
    if (bindings.empty()) {
        return false;
    }
    const ObjectId id = ids_.ownAfter(scope, object.id);
    bool affected = id != object.id;
    for (Binding& binding : bindings) {
        std::string target = binding.kind == ReferenceKind::Prefab
                                 ? renaming_.prefabAfter(binding.target)
                                 : ids_.after(isComparison(binding.form) ? std::string_view() : scope, binding.target);
        affected = affected || target != binding.target;
        binding.target = std::move(target);
    }
    found[id] = std::move(bindings);
    return affected;
}

/// Guesses the names that a script computes: those with its literal prefix, or else its strings and text properties.
void ReferenceTracker::addComputed(const SceneObject& object, const BoundObject& bound,
                                   std::vector<Binding>& bindings) {
    constexpr std::size_t maxAliases = 100;
    for (int index = -1; const ComponentData& component : object.components) {
        ++index;
        const ReferenceIndex::Script* script = index_.scriptOf(component);
        if (script == nullptr) {
            continue;
        }
        std::set<std::pair<ReferenceKind, std::string>> seen;
        for (const ComputedName& computed : script->names.computed) {
            const ReferenceKind kind = kindOf(computed.call);
            if (!seen.emplace(kind, computed.prefix).second) {
                continue;
            }
            const auto add = [&](const std::string& name) {
                if (isName(kind, name)) {
                    bindings.push_back(bound.bindingOfName(index, kind, name));
                    bindings.back().line = computed.line;
                }
            };
            if (computed.prefix.empty()) {
                std::ranges::for_each(script->names.strings, add);
                for (const Field& given : scriptFieldsOf(component, "properties")) {
                    const Value* declared = findField(script->declared, given.name);
                    if (given.value.as<std::string>() && (declared == nullptr || declared->as<std::string>())) {
                        add(*given.value.as<std::string>());
                    }
                }
            } else if (renaming_.prefabs.contains(prefabOfSpawnedId(computed.prefix))) {
                warnings_.push_back(placeText(object, index, computed.line) + ": no id starts with " +
                                    inQuotes(computed.prefix) + " any more");
            } else if (const auto& names = namesStartingWith(kind, computed.prefix); names.size() <= maxAliases) {
                std::ranges::for_each(names, add);
            } else {
                warnings_.push_back(placeText(object, index, computed.line) + ": over " + countText(maxAliases) +
                                    " ids that start with " + inQuotes(computed.prefix) + " have changed");
            }
        }
    }
}

/// The changed names with that prefix. `a/b/c` also counts as `b/c` and `c`, as scripts inside instances write it.
const std::vector<std::string>& ReferenceTracker::namesStartingWith(ReferenceKind kind, const std::string& prefix) {
    const auto [entry, isNew] = namesByPrefix_.try_emplace({kind, prefix});
    if (!isNew) {
        return entry->second;
    }
    std::set<std::string> names;
    const auto offer = [&](std::string_view name) {
        if (name.starts_with(prefix)) {
            names.emplace(name);
        }
    };
    if (kind == ReferenceKind::Prefab) {
        std::ranges::for_each(renaming_.prefabs, [&](const auto& change) { offer(change.first); });
    } else {
        for (const auto& [id, newId] : renaming_.ids) {
            offer(id);
            for (std::size_t slash = id.find('/'); slash != ObjectId::npos; slash = id.find('/', slash + 1)) {
                offer(std::string_view(id).substr(slash + 1));
            }
        }
    }
    entry->second.assign(names.begin(), names.end());
    return entry->second;
}

std::vector<ObjectId> ReferenceTracker::affectedObjects() const {
    std::vector<ObjectId> ids;
    if (const auto scene = wanted_.find({}); scene != wanted_.end()) {
        for (const auto& [id, members] : scene->second) {
            ids.push_back(id);
        }
    }
    return ids;
}

std::vector<std::string> ReferenceTracker::restore(Scene& after, const Registry& registry) {
    const auto relink = [&](SceneObject& object) { object.prefab = renaming_.prefabAfter(object.prefab); };
    std::ranges::for_each(after.objects, relink);
    for (Prefab& prefab : after.prefabs) {
        prefab.name = renaming_.prefabAfter(prefab.name);
        std::ranges::for_each(prefab.objects, relink);
    }
    for (Prefab& prefab : after.prefabs) {
        restorePrefab(after, prefab, registry);
    }
    restoreList(after, nullptr, after.objects, registry);
    after.accepted = std::move(accepted_);
    return std::move(warnings_);
}

/// Nested prefabs go first, so that this one needs overrides only for what could not be fixed in them.
void ReferenceTracker::restorePrefab(Scene& after, Prefab& prefab, const Registry& registry) {
    if (!restored_.insert(prefab.name).second) {
        return;
    }
    for (const SceneObject& object : prefab.objects) {
        const auto nested = object.prefab.empty() ? after.prefabs.end()
                                                  : std::ranges::find(after.prefabs, object.prefab, &Prefab::name);
        if (nested != after.prefabs.end()) {
            restorePrefab(after, *nested, registry);
        }
    }
    restoreList(after, &prefab, prefab.objects, registry);
}

void ReferenceTracker::restoreList(const Scene& after, const Prefab* prefab, ObjectList& objects,
                                   const Registry& registry) {
    const std::string scope = prefab != nullptr ? prefab->name : std::string();
    const auto wanted = wanted_.find(scope);
    if (wanted == wanted_.end()) {
        return;
    }
    ScriptIdResolver resolver(after);
    for (SceneObject& listed : objects) {
        if (const auto moved = overridden_.find({scope, listed.id}); moved != overridden_.end()) {
            for (std::size_t index = 0; index < listed.overrides.size(); ++index) {
                listed.overrides[index].object = moved->second.at(index);
            }
        }
        if (const auto members = wanted->second.find(listed.id); members != wanted->second.end()) {
            restoreObject(prefab, listed, members->second, resolver, registry);
        }
    }
}

bool ReferenceTracker::isSharedFile(const Prefab* prefab) const {
    return prefab != nullptr && !prefab->file.path.empty() && renaming_.scope.empty() && renaming_.prefabs.empty();
}

void ReferenceTracker::restoreObject(const Prefab* prefab, SceneObject& listed, const ByMember& wanted,
                                     ScriptIdResolver& resolver, const Registry& registry) {
    const auto expanded = listed.prefab.empty() ? failure({}) : resolver.expander().expand(listed);
    for (const SceneObject& object : expanded ? *expanded : ObjectList{listed}) {
        const auto bindings = wanted.find(object.id);
        if (bindings == wanted.end()) {
            continue;
        }
        SceneObject result = object;
        if (!isSharedFile(prefab)) {
            result = BoundObject(index_, resolver, listed, object).redirected(bindings->second, [&](std::size_t index) {
                return savesText(listed, object, index, resolver.scene());
            });
        }
        if (result != object) {
            auto saved = expanded ? withEditedMember(listed, result, resolver.expander(), registry) : result;
            if (saved) {
                listed = std::move(*saved);
            } else {
                result = object;
            }
        }
        for (const Binding& binding : BoundObject(index_, resolver, listed, result).broken(bindings->second)) {
            const std::string place = (prefab != nullptr ? "prefab " + inQuotes(prefab->name) + ", " : "") +
                                      placeText(object, binding.key.component, binding.line, binding.module);
            if (isComparison(binding.form)) {
                const auto index = static_cast<std::size_t>(binding.key.component);
                reportComparison(binding, result.components[index], place,
                                 savesText(listed, object, index, resolver.scene()));
                continue;
            }
            warnings_.push_back(
                place + ": it should now name " + inQuotes(binding.target) +
                (isSharedFile(prefab)
                     ? ". The instances in this scene do, but new and spawned ones will not: other scenes "
                       "may share " +
                           prefab->file.path
                     : ""));
        }
    }
}

/// Warns once for a file or a prefab's script, however many objects run it.
void ReferenceTracker::reportComparison(const Binding& binding, const ComponentData& script, const std::string& place,
                                        bool ownsText) {
    const FilePath* file = binding.module.path.empty() ? scriptFileOf(script) : &binding.module;
    const std::string& text = file != nullptr ? file->path : *inlineSourceOf(script);
    const bool isNew = reportedComparisons_[text].emplace(binding.line, binding.compared).second;
    if (!isNew && (file != nullptr || !ownsText)) {
        return;
    }
    warnings_.push_back((file != nullptr ? file->path + ", line " + std::to_string(binding.line) : place) +
                        ": it compares an id with " + inQuotes(binding.compared) +
                        (binding.form == ReferenceForm::Compared ? ", which" : ". If that means the object, it") +
                        " should now be " + inQuotes(binding.target));
}

} // namespace fw
