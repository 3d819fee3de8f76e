#include "editor/panels/inspector/inspected.h"

#include "editor/model/document/scene_document.h"
#include "editor/model/session/play_session.h"

namespace fw {

Inspected Inspected::authored(const SceneDocument& document, const std::vector<ObjectId>& ids, std::size_t remaining) {
    constexpr std::size_t batchSize = 500;
    Inspected subject;
    subject.selected = ids.size();
    subject.continues = remaining < ids.size();
    if (subject.continues) {
        const auto first =
            std::find_if(ids.rbegin(), ids.rend(), [&](const ObjectId& id) { return document.find(id); });
        if (first != ids.rend()) {
            subject.objects.push_back(document.find(*first));
        }
    }
    subject.remaining = std::min(remaining, ids.size());
    while (subject.remaining > 0 && subject.objects.size() < batchSize) {
        if (const SceneObject* object = document.find(ids[--subject.remaining])) {
            subject.objects.push_back(object);
        } else {
            --subject.selected;
        }
    }
    return subject;
}

Inspected Inspected::at(const PlaySession& session, const Registry& registry, const ObjectId& id) {
    const Moment& moment = *session.moment();
    Inspected subject;
    subject.moment = &moment;
    subject.serial = moment.find(id);
    const ObjectState& state = moment.object(subject.serial);
    if (subject.serial == noObject || state.status.life == Life::Unborn) {
        return subject;
    }
    const ObjectInfo& info = moment.info(subject.serial);
    subject.tunable = session.canAct() && state.status.exists();
    subject.running = std::make_unique<SceneObject>();
    SceneObject& object = *subject.running;
    object.id = info.id;
    object.name = info.name;
    object.enabled = state.status.ownFlag;
    if (info.origin != nullptr) {
        object.tags = info.origin->tags;
        object.persistent = info.origin->persistent;
    }
    const Transform& transform = moment.transform(subject.serial);
    object.transform = {widen(transform.position), widen(transform.rotation), widen(transform.scale)};
    for (std::size_t index = 0; info.origin != nullptr && index < info.origin->components.size(); ++index) {
        ComponentData& component = object.components.emplace_back(moment.componentData(subject.serial, index));
        // A trace may give a property a value that its editor cannot show.
        const ComponentType* type = registry.find(component.type);
        std::erase_if(component.properties, [&](const Field& it) {
            const PropertyInfo* property = type != nullptr ? type->findProperty(it.name) : nullptr;
            return property != nullptr && it.value.data.index() != property->defaultValue.data.index();
        });
    }
    subject.objects = {&object};
    subject.selected = 1;
    subject.changes = moment.changedProperties(subject.serial);
    if (state.status.flagCause == noSeq) {
        return subject;
    }
    for (const TransitionRecord& change : moment.lastStep().transitions) {
        const TransitionId what = change.transition;
        if (change.object == subject.serial && (what == TransitionRole::Enabled || what == TransitionRole::Disabled) &&
            change.cause == state.status.flagCause) {
            subject.changes.push_back({-1, false, "enabled", !object.enabled});
        }
    }
    return subject;
}

bool Inspected::canTune(std::size_t component) const {
    if (!tunable || first().components[component].disabled) {
        return false;
    }
    const ComponentState& state = moment->object(serial).component(component);
    return !state.removed && !state.failed;
}

std::vector<ComponentKey> Inspected::commonComponents(std::size_t limit) const {
    std::vector<ComponentKey> keys;
    for (std::size_t index = 0; index < std::min(limit, first().components.size()); ++index) {
        ComponentKey key = ComponentKey::of(first(), index);
        if (std::ranges::all_of(objects, [&](const SceneObject* it) { return key.indexIn(*it) >= 0; })) {
            keys.push_back(std::move(key));
        }
    }
    return keys;
}

std::optional<Value> Inspected::before(int component, std::string_view name, bool isField) const {
    for (const PropertyChange& change : changes) {
        if (change.component == component && change.isField == isField && change.name == name) {
            return change.before;
        }
    }
    return std::nullopt;
}

} // namespace fw
