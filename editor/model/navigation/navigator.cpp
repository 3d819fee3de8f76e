#include "editor/model/navigation/navigator.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/check/check_scene.h"
#include "core/scene/overrides.h"
#include "core/scene/scene_folder.h"
#include "core/scene/script_data.h"
#include "editor/model/document/property_address.h"
#include "editor/model/document/scopes.h"
#include "editor/model/edits/override_edits.h"
#include "editor/model/scripts/script_source.h"

namespace fw {

Source sourceOf(const History& history, const Record& record) {
    if (const auto* call = std::get_if<CallRecord>(&record.what);
        call != nullptr && (call->callback != CallbackRole::Task || !call->source.empty())) {
        return call->source;
    }
    if (const auto* message = std::get_if<MessageRecord>(&record.what)) {
        return message->source;
    }
    const bool isRequest = std::holds_alternative<RequestRecord>(record.what);
    const auto request =
        isRequest ? std::get<RequestRecord>(record.what) : history.recordAs<RequestRecord>(causeOf(record));
    return request ? request->source : Source();
}

std::filesystem::path sceneFileOf(const RunSetup& run, std::string_view pathInProject) {
    const bool hasFile = !pathInProject.empty() && !pathInProject.ends_with('/');
    return hasFile ? SceneFolder(run.scene).projectFolder() / pathFromUtf8(pathInProject) : std::filesystem::path();
}

void Navigator::revealProperty(const PropertyPlace& place) {
    document_.setScope(place.prefab);
    document_.selection().select(place.object);
    emit propertyRevealed(place);
}

void Navigator::revealSource(const Source& source, const ObjectId& runningId, int component) {
    if (session_.isTrace()) {
        if (canReveal(source)) {
            emit gameSourceRevealed(source);
        }
        return;
    }
    if (!source.file.empty()) {
        if (session_.isActive() && component >= 0) {
            revealProperty({.object = runningId, .component = component});
        }
        revealScript(scriptPlaceOf(document_, source));
        return;
    }
    PropertyPlace place = authoredPlaceOf(document_, runningId);
    const auto object = objectIn(document_, place.prefab, place.object);
    if (session_.isActive()) {
        place = {.object = runningId};
    } else if (!object) {
        return;
    }
    place.component = component < 0 && source.rule >= 0 && object ? ComponentKey{"Rules"}.indexIn(*object) : component;
    place.rule = source.rule;
    revealProperty(place);
}

bool Navigator::canReveal(const Source& source) const {
    return session_.isTrace() ? !source.file.empty() && !session_.gameFolder().empty() : !source.empty();
}

void Navigator::revealTracedSourceOf(Seq seq) {
    if (const auto record = session_.isTrace() ? session_.history()->record(seq) : std::nullopt) {
        revealSource(sourceOf(*session_.history(), *record), {});
    }
}

void Navigator::revealPlace(const ScenePlace& place) {
    PropertyPlace shown{place.prefab, place.object, place.component, place.property, place.rule};
    const SceneObject* authored = authoredIn(document_, place.prefab, place.object);
    const auto resolved = objectIn(document_, place.prefab, place.object);
    if (authored != nullptr && place.overrideIndex >= 0 && place.overrideIndex < std::ssize(authored->overrides)) {
        const Override& change = authored->overrides[static_cast<std::size_t>(place.overrideIndex)];
        shown = placeOfOverride(document_, place.prefab, *authored, change).value_or(shown);
        shown.rule = place.rule;
    } else if (authored != nullptr && resolved && place.component >= 0) {
        // An instance's own components stand after its prefab's.
        shown.component += static_cast<int>(resolved->components.size() - authored->components.size());
    }
    revealProperty(shown);
    if (place.scriptLine > 0) {
        revealScript({{place.scriptFile}, shown, place.scriptLine});
    }
}

void Navigator::selectObject(Serial object) {
    const History* history = session_.history();
    if (history != nullptr && !history->info(object).id.empty()) {
        document_.selection().select(history->info(object).id);
    }
}

void Navigator::goToObject(Serial object) {
    const Moment* moment = session_.moment();
    selectObject(object);
    if (moment == nullptr || moment->info(object).lifetime.empty() || moment->find(moment->info(object).id) == object) {
        return;
    }
    const std::vector<LifeInterval>& lifetime = moment->info(object).lifetime;
    const Position birth = lifetime.front().from;
    session_.seek(birth > moment->position() ? birth : std::max(birth, endOfFrame(lifetime.back().from.frame - 1)));
}

void Navigator::revealRunPlace(const RunPlace& place) {
    const bool isOpen = place.scene.empty() || realPath(place.scene) == realPath(document_.path());
    const bool isInFile = !place.source.file.empty() && !InlineScript::fromName(place.source.file);
    if (!isOpen && !isInFile && !(openScene_ && openScene_(place.scene))) {
        return;
    }
    const PropertyPlace authored = authoredPlaceOf(document_, place.object);
    const bool isThere = (isOpen || !isInFile) && objectIn(document_, authored.prefab, authored.object);
    if (isInFile) {
        if (isThere && authored.prefab.empty()) {
            revealProperty(authored);
        }
        const std::filesystem::path file = (place.folder / pathFromUtf8(place.source.file)).lexically_normal();
        const bool isBeside = place.folder == document_.folder();
        revealScript({.file = {isBeside ? place.source.file : pathToUtf8(file.lexically_proximate(document_.folder()))},
                      .line = place.source.line});
    } else if (isThere && place.source.empty()) {
        revealProperty(authored);
    } else if (isThere) {
        Source source = place.source;
        if (auto script = InlineScript::fromName(source.file)) {
            script->scene.clear(); // It is the document's now.
            source.file = script->name();
        }
        revealSource(source, place.object, place.component);
    } else if (!place.object.empty()) {
        emit noticed(tr("That object is no longer in the scene."));
    }
}

void Navigator::goToRecord(Seq seq) {
    if (const History* history = session_.history()) {
        if (const auto record = history->record(seq)) {
            selectObject(actorOf(*record));
        }
        session_.seekRecord(seq);
    }
}

void Navigator::openPrefab(const std::string& name) {
    if (const Prefab* prefab = document_.findPrefab(name)) {
        enterPrefab({name, prefab->objects.front().id});
    }
}

void Navigator::openPrefabOf(const ObjectId& id) {
    const SceneObject* instance = document_.authored(ownerOfId(id));
    if (const auto origin = instance ? originOf(document_.prefabs(), *instance, id) : std::nullopt) {
        enterPrefab(*origin);
    }
}

void Navigator::enterPrefab(const PrefabMember& member) {
    if (session_.isActive()) {
        revealProperty({member.prefab, member.id});
        emit noticed(tr("The inspector shows the prefab. Stop the run to see it in the viewport."));
        return;
    }
    document_.setScope(member.prefab);
    document_.selection().select(document_.root().children.front()->object.id);
    frameSelection();
    document_.selection().select(member.id);
}

} // namespace fw
