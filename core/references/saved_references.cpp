#include "core/references/saved_references.h"

#include "core/scene/overrides.h"
#include "core/scene/script_data.h"

#include <algorithm>

namespace fw {
namespace {

bool changesScript(const Override& change) {
    return change.component && (change.property == "source" || change.property == "file" ||
                                (change.property == "properties" && change.value.as<Fields>() != nullptr));
}

/// The override that a member's reference comes from; -1 if it comes from the prefab.
int overrideThatSets(const SceneObject& instance, std::string_view idInPrefab, const SceneObject& member,
                     const IndexedReference& reference) {
    int found = -1;
    for (int index = -1; const Override& change : instance.overrides) {
        ++index;
        if (!changesScript(change) || change.object != idInPrefab ||
            findComponent(member, *change.component) != static_cast<std::size_t>(reference.component)) {
            continue;
        }
        if (change.property != "properties") {
            found = index;
        } else if (reference.form == ReferenceForm::Text && findField(*change.value.as<Fields>(), reference.field)) {
            return index;
        }
    }
    return found;
}

bool maySpawn(const ReferenceIndex::Script& script, const ComponentData& component, const std::string& prefab) {
    const auto isIt = [&](const Field& given) { return given.value == Value(prefab); };
    return std::ranges::any_of(script.names.computed, [&](const ComputedName& computed) {
        if (computed.call != NamingCall::Spawn) {
            return false;
        }
        return computed.prefix.empty() ? std::ranges::count(script.names.strings, prefab) > 0 ||
                                             std::ranges::any_of(scriptFieldsOf(component, "properties"), isIt)
                                       : prefab.starts_with(computed.prefix);
    });
}

} // namespace

void forEachSavedReference(ReferenceIndex& index, ScriptIdResolver& resolver, const SceneObject& listed,
                           const std::function<void(const SavedReference&)>& visit) {
    const auto fileOf = [](const SceneObject& user, const IndexedReference& reference) {
        return reference.module != nullptr ? reference.module
               : reference.line > 0 ? scriptFileOf(user.components[static_cast<std::size_t>(reference.component)])
                                    : nullptr;
    };
    for (const IndexedReference& reference : index.referencesOf(listed)) {
        visit({reference, resolver.targetOf(listed, listed.id, reference), fileOf(listed, reference)});
    }
    if (listed.prefab.empty() || std::ranges::none_of(listed.overrides, changesScript)) {
        return;
    }
    const auto members = resolver.expander().expand(listed);
    if (!members) {
        return;
    }
    const ObjectId& rootId = (*resolver.expander().prefabObjects(listed.prefab))->front().id;
    for (const SceneObject& member : *members) {
        for (IndexedReference& reference : index.referencesOf(member)) {
            if (reference.form == ReferenceForm::Value) {
                continue;
            }
            reference.overrideIndex =
                overrideThatSets(listed, idInPrefab(listed.id, rootId, member.id), member, reference);
            if (reference.overrideIndex >= 0) {
                const FilePath* file = fileOf(member, reference);
                reference.component = -1;
                visit({reference, resolver.targetOf(listed, member.id, reference), file});
            }
        }
    }
}

void collectPrefabsUsed(ReferenceIndex& index, ScriptIdResolver& resolver, const SceneObject& listed,
                        std::set<std::string>& names) {
    forEachSavedReference(index, resolver, listed, [&](const SavedReference& saved) {
        if (const std::string_view prefab = saved.reference.prefab(); !prefab.empty()) {
            names.emplace(prefab);
        }
    });
    for (const ComponentData& component : listed.components) {
        const ReferenceIndex::Script* script = index.scriptOf(component);
        if (script == nullptr || script->names.computed.empty()) {
            continue;
        }
        for (const Prefab& prefab : resolver.scene().prefabs) {
            if (maySpawn(*script, component, prefab.name)) {
                names.insert(prefab.name);
            }
        }
    }
}

} // namespace fw
