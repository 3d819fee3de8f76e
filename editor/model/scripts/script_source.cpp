#include "editor/model/scripts/script_source.h"

#include "core/scene/overrides.h"
#include "core/scene/references.h"
#include "editor/model/document/scopes.h"
#include "editor/model/edits/override_edits.h"

namespace fw {
namespace {

PropertyPlace placeOfInline(const SceneDocument& document, const InlineScript& script) {
    const Prefab* prefab = document.findPrefab(script.prefab);
    const bool isRoot = script.object.empty() && prefab != nullptr && !prefab->objects.empty();
    return {.prefab = script.prefab,
            .object = isRoot ? prefab->objects.front().id : script.object,
            .component = script.component};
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

ScriptPlace scriptPlaceOf(const SceneDocument& document, const Source& source) {
    if (const auto script = InlineScript::fromName(source.file)) {
        return {.owner = placeOfInline(document, *script), .line = source.line};
    }
    return {.file = {source.file}, .line = source.line};
}

PropertyPlace authoredPlaceOf(const SceneDocument& document, std::string_view runningId) {
    return placeOfInline(document, InlineScript::of(runningId, -1));
}

} // namespace fw
