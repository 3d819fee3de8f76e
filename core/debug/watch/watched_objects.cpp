#include "core/debug/watch/watched_objects.h"

#include "core/base/overloaded.h"
#include "core/scene/references.h"

namespace fw {

std::string WatchedObjects::nameOf(Serial serial) const {
    const WatchedObject& object = objects_[serial];
    const auto id = idsByName_.find(object.name);
    return id != idsByName_.end() && id->second.empty() ? object.name + " (" + object.id + ")" : object.name;
}

Serial WatchedObjects::findIn(FrameNumber frame, std::string_view id) const {
    Serial found = noObject;
    for (Serial serial = 1; serial < end(); ++serial) {
        if (objects_[serial].id == id && (found == noObject || objects_[serial].createdIn <= frame)) {
            found = serial;
        }
    }
    return found;
}

Vec3 WatchedObjects::worldPosition(Serial serial) const {
    Vec4 position(objects_[serial].transform.position, 1);
    for (Serial above = objects_[serial].parent; above != noObject; above = objects_[above].parent) {
        position = toMatrix(objects_[above].transform) * position;
    }
    return position;
}

bool WatchedObjects::isPartOf(Serial serial, Serial whole) const {
    const Serial root = objects_[whole].spawnRoot;
    if (root != noObject && objects_[serial].spawnRoot == root) {
        return true;
    }
    while (serial != noObject && serial != whole) {
        serial = objects_[serial].parent;
    }
    return serial != noObject;
}

bool WatchedObjects::holds(Serial serial, ComponentRole role) const {
    const WatchedObject& object = objects_[serial];
    return object.has(role) || std::ranges::any_of(object.children, [&](Serial child) {
               return objects_[child].state.ownFlag && holds(child, role);
           });
}

bool WatchedObjects::willBeEnabled(Serial serial) const {
    while (serial != noObject && objects_[serial].state.intendedFlag()) {
        serial = objects_[serial].parent;
    }
    return serial == noObject;
}

bool WatchedObjects::isRedundant(const RequestRecord& request) const {
    const WatchedObject& target = objects_[request.object];
    if (const auto flag = request.flag()) {
        return *flag == target.state.intendedFlag();
    }
    return (request.request == RequestRole::Remove && target.state.marked) ||
           (request.request == RequestRole::SetParent && request.parent == target.parent);
}

void WatchedObjects::introduce(const Introduction& introduction, const Profile& profile,
                               std::shared_ptr<const Scene> scene) {
    objects_.resize(std::max<std::size_t>(objects_.size(), introduction.object + std::size_t{1}));
    WatchedObject& object = objects_[introduction.object];
    if (object.id.empty() && introduction.name != introduction.id) {
        ObjectId& id = idsByName_.try_emplace(introduction.name, introduction.id).first->second;
        id = id == introduction.id ? id : ObjectId();
    }
    object.scene = std::move(scene);
    object.id = introduction.id;
    object.name = introduction.name;
    object.kind = withoutSpawnNumber(introduction.id);
    object.origin = introduction.origin;
    object.transform = introduction.transform.value_or(Transform());
    object.firstPosition = object.transform.position;
    object.state.ownFlag = introduction.enabled;
    object.roles.clear();
    for (std::size_t index = 0; object.origin && index < object.origin->components.size(); ++index) {
        const ComponentData& component = object.origin->components[index];
        const auto type = profile.components.find(component.type);
        object.roles.push_back(component.disabled ? ComponentRole::Local : type ? type->role : ComponentRole::Other);
    }
}

void WatchedObjects::apply(Seq seq, const RequestRecord& request, const CallInfo& running) {
    WatchedObject& target = objects_[request.object];
    if (request.request == RequestRole::Spawn) {
        target.state.pending = true;
        target.parent = request.parent;
        target.spawnRoot = request.object;
        target.spawnedBy = running;
        target.spawnRequest = seq;
        target.hasSpawnPosition = request.position.has_value();
        pending_.push_back(request.object);
    } else if (request.request == RequestRole::LoadScene) {
        sceneRequests_[seq] = running;
    } else if (request.flag() && !target.state.marked) {
        target.state.requested = request.flag();
        target.flagRequest = seq;
    }
}

void WatchedObjects::apply(const TransitionRecord& transition, const CallInfo& running, FrameNumber frame) {
    WatchedObject& object = objects_[transition.object];
    LifeState& state = object.state;
    switch (transition.transition.role) {
    case TransitionRole::Created:
        if (!state.pending && object.id != object.kind) {
            object.spawnRoot = objects_[transition.parent].spawnRoot;
        }
        state = {.alive = true,
                 .ownFlag = transition.ownFlag,
                 .combined = transition.combined,
                 .requested = state.requested};
        object.createdIn = object.enabledIn = frame;
        object.cameWithScene = changesScene(transition.cause);
        setParent(transition.object, transition.parent);
        break;
    case TransitionRole::Enabled:
        object.enabledIn = frame;
        [[fallthrough]];
    case TransitionRole::Disabled:
        state.combined = transition.transition == TransitionRole::Enabled;
        break;
    case TransitionRole::Marked:
        state.marked = true;
        object.wentWithScene = changesScene(transition.cause);
        object.markedBy = object.wentWithScene ? sceneRequests_.at(transition.cause) : running;
        object.markedBy.position.frame = object.markedBy.seq == noSeq ? frame : object.markedBy.frame();
        ++markedCount_;
        break;
    case TransitionRole::Destroyed:
        state.alive = false;
        markedCount_ -= state.marked ? 1 : 0;
        leaveParent(transition.object);
        object.properties.clear();
        break;
    case TransitionRole::Reparented:
        leaveParent(transition.object);
        setParent(transition.object, transition.parent);
        break;
    default:
        break;
    }
}

void WatchedObjects::apply(Note& note) {
    WatchedObject& object = objects_[note.object];
    std::visit(Overloaded{[&](const note::Handles& it) { object.callbacks = it.callbacks; },
                          [&](const note::OwnFlagSet& it) { object.state.ownFlag = it.on; },
                          [&](const note::CombinedSet& it) { object.state.combined = it.on; },
                          [&](note::ComponentValues& it) { object.properties[it.index] = std::move(it.changed); },
                          [](const auto& /*other*/) {}},
               note.what);
}

void WatchedObjects::endRequest(Serial serial, const note::RequestEnded& ended) {
    WatchedObject& object = objects_[serial];
    sceneRequests_.erase(ended.request);
    if (ended.request == object.flagRequest) {
        object.state.requested.reset();
    } else if (ended.request == object.spawnRequest) {
        object.state.pending = false;
    }
}

void WatchedObjects::beginPhase() {
    std::erase_if(pending_, [this](Serial it) { return !objects_[it].state.pending; });
}

void WatchedObjects::move(Serial serial, const Transform& transform, TransformParts parts) {
    forEachPart(parts, [&](int part) { setBits(objects_[serial].transform, part, bitsOf(transform, part)); });
}

void WatchedObjects::setParent(Serial serial, Serial parent) {
    objects_[serial].parent = parent;
    objects_[serial].indexInParent = objects_[parent].children.size();
    objects_[parent].children.push_back(serial);
}

void WatchedObjects::leaveParent(Serial serial) {
    std::vector<Serial>& siblings = objects_[objects_[serial].parent].children;
    const std::size_t index = objects_[serial].indexInParent;
    objects_[siblings.back()].indexInParent = index;
    siblings[index] = siblings.back();
    siblings.pop_back();
}

} // namespace fw
