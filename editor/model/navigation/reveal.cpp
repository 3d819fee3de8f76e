#include "editor/model/navigation/reveal.h"

#include "core/check/check_scene.h"
#include "core/scene/overrides.h"
#include "editor/model/document/property_address.h"
#include "editor/model/document/scopes.h"
#include "editor/model/scripts/script_source.h"
#include "editor/model/session/play_session.h"

namespace fw {

void revealSource(Workspace& workspace, const Source& source, const ObjectId& runningId, int component) {
    const SceneDocument& document = workspace.document();
    if (workspace.session().mode() == PlaySession::Mode::Trace) {
        return;
    }
    if (!source.file.empty()) {
        if (workspace.session().isActive() && component >= 0) {
            workspace.revealProperty({.object = runningId, .component = component});
        }
        workspace.revealScript(scriptPlaceOf(document, source));
        return;
    }
    PropertyPlace place = authoredPlaceOf(document, runningId);
    const auto object = objectIn(document, place.prefab, place.object);
    if (workspace.session().isActive()) {
        place = {.object = runningId};
    } else if (!object) {
        return;
    }
    place.component = component < 0 && source.rule >= 0 && object ? ComponentKey{"Rules"}.indexIn(*object) : component;
    place.rule = source.rule;
    workspace.revealProperty(place);
}

int componentOfCall(const History& history, Seq call) {
    const auto record = call != noSeq ? history.record(call) : std::nullopt;
    const auto* made = record ? std::get_if<CallRecord>(&record->what) : nullptr;
    return made != nullptr ? made->site.component : -1;
}

void revealPlace(Workspace& workspace, const ScenePlace& place) {
    const SceneDocument& document = workspace.document();
    PropertyPlace shown{place.prefab, place.object, place.component, place.property, place.rule};
    const SceneObject* authored = authoredIn(document, place.prefab, place.object);
    const auto resolved = objectIn(document, place.prefab, place.object);
    if (authored != nullptr && place.overrideIndex >= 0 && place.overrideIndex < std::ssize(authored->overrides)) {
        const Override& change = authored->overrides[static_cast<std::size_t>(place.overrideIndex)];
        shown = placeOfOverride(document, place.prefab, *authored, change).value_or(shown);
        shown.rule = place.rule;
    } else if (authored != nullptr && resolved && place.component >= 0) {
        // An instance's own components stand after its prefab's.
        shown.component += static_cast<int>(resolved->components.size() - authored->components.size());
    }
    workspace.revealProperty(shown);
    if (place.scriptLine > 0) {
        workspace.revealScript({{place.scriptFile}, shown, place.scriptLine});
    }
}

std::optional<PropertyPlace> placeOfOverride(const SceneDocument& document, const std::string& scope,
                                             const SceneObject& instance, const Override& change) {
    const auto root = originOf(document.prefabs(), instance, instance.id);
    const auto member = root ? objectIn(document, scope, memberId(instance.id, root->id, change.object)) : std::nullopt;
    const auto component = member && change.component ? findComponent(*member, *change.component) : std::nullopt;
    if (!member || (change.component && !component)) {
        return std::nullopt;
    }
    return PropertyPlace{scope, member->id, component ? static_cast<int>(*component) : -1, change.property};
}

} // namespace fw
