#include "editor/model/scripts/script_source.h"

#include "core/scene/overrides.h"
#include "core/scene/references.h"
#include "core/scene/scene_folder.h"
#include "editor/model/document/scopes.h"
#include "editor/model/edits/override_edits.h"

namespace fw {
namespace {

PropertyPlace placeOfInline(const SceneDocument& document, InlineScript script) {
    if (script.prefab.empty() && !document.homeScope().empty()) { // A prefab file plays as one instance.
        script.prefab = document.homeScope();
        script.object.erase(0, ownerOfId(script.object).size() + 1);
    }
    const Prefab* prefab = document.findPrefab(script.prefab);
    const bool isRoot = script.object.empty() && prefab != nullptr && !prefab->objects.empty();
    return {.prefab = script.prefab,
            .object = isRoot ? prefab->objects.front().id : script.object,
            .component = script.component};
}

std::set<std::string> spellingsOf(const SceneDocument& document, const std::string& path) {
    std::set<std::string> paths;
    forEachAuthored(document, [&](const std::string&, const SceneObject& object) {
        forEachReference(object, [&](const Reference& reference, const std::string& target) {
            if (reference.kind == ReferenceKind::File) {
                paths.insert(target);
            }
        });
    });
    const SceneFolder folder(document.header());
    const auto wanted = folder.locate({path});
    std::erase_if(paths, [&](const std::string& other) {
        const auto located = folder.locate({other});
        return !wanted || !located || located->lexically_normal() != wanted->lexically_normal();
    });
    paths.insert(path);
    return paths;
}

/// Adds the name of the script at `place`, and those of its copies that still take their text from `written`.
void addInlineNames(const SceneDocument& document, const PropertyPlace& place, const InlineScript& written,
                    std::set<std::string>& names) {
    if (inlineScriptAt(document, whereSourceIsWritten(document, place)) != written) {
        return;
    }
    const InlineScript script = inlineScriptAt(document, place);
    if (!names.insert(script.name()).second || place.prefab.empty()) {
        return;
    }
    if (const Prefab* home = place.prefab == document.homeScope() ? document.findPrefab(place.prefab) : nullptr) {
        const ObjectId& root = home->objects.front().id;
        names.insert(
            InlineScript{{}, script.object.empty() ? root : root + '/' + script.object, place.component}.name());
    }
    forEachAuthored(document, [&](const std::string& scope, const SceneObject& instance) {
        if (instance.prefab == place.prefab) {
            const ObjectId id = script.object.empty() ? instance.id : instance.id + '/' + script.object;
            addInlineNames(document, {scope, id, place.component}, written, names);
        }
    });
}

} // namespace

PropertyPlace whereSourceIsWritten(const SceneDocument& document, PropertyPlace owner) {
    for (int level = 0; level < InstanceExpander::maxNesting; ++level) {
        const SceneObject* instance = authoredIn(document, owner.prefab, ownerOfId(owner.object));
        const auto origin = instance != nullptr ? originOf(document.prefabs(), *instance, owner.object) : std::nullopt;
        const auto base = origin ? objectIn(document, origin->prefab, origin->id) : std::nullopt;
        if (!origin || !base || owner.component >= std::ssize(base->components) ||
            findOverride({.instance = instance, .idInPrefab = origin->id}, *base, owner.component, "source")) {
            break;
        }
        owner.prefab = origin->prefab;
        owner.object = origin->id;
    }
    return owner;
}

bool isOfAnotherScene(const SceneDocument& document, const InlineScript& script) {
    return !script.scene.empty() && script.scene != document.header().pathInProject;
}

ScriptPlace scriptPlaceOf(const SceneDocument& document, const Source& source) {
    if (const auto script = InlineScript::fromName(source.file); script && !isOfAnotherScene(document, *script)) {
        return {.owner = placeOfInline(document, *script), .line = source.line};
    }
    return {.file = {source.file}, .line = source.line};
}

InlineScript inlineScriptAt(const SceneDocument& document, const PropertyPlace& owner) {
    const Prefab* prefab = document.findPrefab(owner.prefab);
    const bool isRoot = prefab != nullptr && !prefab->objects.empty() && prefab->objects.front().id == owner.object;
    return {owner.prefab, isRoot ? ObjectId() : owner.object, owner.component};
}

std::set<std::string> runningNamesOf(const SceneDocument& document, const std::string& name) {
    const auto script = InlineScript::fromName(name);
    if (!script) {
        return spellingsOf(document, name);
    }
    if (isOfAnotherScene(document, *script)) {
        return {name};
    }
    const PropertyPlace written = whereSourceIsWritten(document, placeOfInline(document, *script));
    std::set<std::string> names;
    addInlineNames(document, written, inlineScriptAt(document, written), names);
    names.insert(name);
    return names;
}

PropertyPlace authoredPlaceOf(const SceneDocument& document, std::string_view runningId) {
    return placeOfInline(document, InlineScript::of(runningId, -1));
}

} // namespace fw
