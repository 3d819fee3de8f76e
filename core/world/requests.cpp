#include "core/world/requests.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/scene/script_data.h"

#include <algorithm>

namespace fw::runtime {
namespace {

bool hasScript(const Blueprint& object) {
    return std::ranges::any_of(
        object.layout.parts, [](const Layout::Part& part) { return !part.disabled && part.type->name == scriptType; });
}

} // namespace

bool Requests::isPausedInsideFrame() const {
    return !position_.advancing && !stack_.inCallback() && (position_.phaseBegun || position_.phase != Phase::Between);
}

bool Requests::makeNextDeferred() {
    if (deferred_.empty()) {
        return false;
    }
    deferred_.front()();
    deferred_.pop_front();
    return true;
}

template <class Again>
bool Requests::deferOrRefuse(const Again& again) {
    if (isOpen() && isPausedInsideFrame()) {
        deferred_.emplace_back(again);
        return true;
    }
    return !isOpen();
}

bool Requests::checkAliveOrPending(ObjectHandle handle, std::string_view use) {
    return tree_.existence(handle) == Existence::Pending || handles_.require(handle, use) != nullptr;
}

Due Requests::dueIn(Phase phase, ObjectHandle target) const {
    const bool isPending = tree_.existence(target) == Existence::Pending;
    return {position_.frameOfNext(isPending ? Phase::Spawn : phase), idOf(phase)};
}

template <class Fill>
Seq Requests::recordRequest(ActionKind kind, ObjectHandle target, const Fill& fill) {
    if (!tracer_.isOn()) {
        return noSeq;
    }
    RequestRecord request = tracer_.draftRequest(idOf(kind), target.generation);
    fill(request);
    return tracer_.record(std::move(request));
}

bool Requests::checkFinite(std::optional<Vec3> vector, std::string_view what, ObjectHandle subject) {
    if (vector && !fitsFloat(*vector)) {
        reporter_.warn("not-finite", "a " + std::string(what) + " cannot be NaN or infinite", subject);
        return false;
    }
    return true;
}

bool Requests::checkSpawn(const SpawnOptions& options) {
    return (!options.parent || checkAliveOrPending(options.parent, "spawn under")) &&
           checkFinite(options.position, "position", {}) && checkFinite(options.rotation, "rotation", {}) &&
           checkFinite(options.scale, "scale", {});
}

void Requests::queueSpawn(ObjectHandle root, const PrefabPlan& prefab, const SpawnOptions& options) {
    spawner_.assignNumber(root.slot, prefab, options);
    const Seq seq = recordRequest(ActionKind::Spawn, root, [&](RequestRecord& request) {
        request.due = dueIn(Phase::Spawn, root);
        request.prefab = prefab.name;
        request.parent = options.parent.generation;
        request.position = options.position;
        request.enabled = options.enabled;
        request.rotation = options.rotation;
        request.scale = options.scale;
        request.properties = options.properties;
    });
    const bool hasProperties = !options.properties.empty();
    if (hasProperties && !hasScript(prefab.members.front())) {
        reporter_.hazard("bad-property",
                         "the properties for a spawn of " + inQuotes(prefab.name) +
                             " are ignored: its root has no Script",
                         root, reporter_.attributeToRunningCall(seq));
    }
    // Only a parent or properties can bring a later warning, and finding the site has a cost.
    spawner_.enqueue(root, prefab, options,
                     options.parent || hasProperties ? reporter_.attributeToRunningCall(seq)
                                                     : Reporter::Attribution{.request = seq});
}

void Requests::requestState(ObjectHandle handle, ActionKind kind) {
    if (checkAliveOrPending(handle, nameOf(kind))) {
        const bool on = kind == ActionKind::Toggle ? !states_.intendedFlag(handle.slot) : kind == ActionKind::Enable;
        const Seq seq = recordRequest(kind, handle, [&](RequestRecord& request) {
            request.due = tree_[handle.slot].marked ? std::nullopt : std::optional(dueIn(Phase::State, handle));
            request.enabled = kind == ActionKind::Toggle ? std::optional(on) : std::nullopt;
        });
        states_.request(handle.slot, on, seq);
        if (on && tree_[handle.slot].marked && !tree_[handle.slot].own && reporter_.hasRecipient()) {
            reporter_.hazard("enable-too-late",
                             "the request to enable " + catalog_.quote(handle) +
                                 " is ignored: it is marked, and will be destroyed",
                             handle, reporter_.attributeToRunningCall(seq));
        }
    }
}

bool Requests::checkParent(ObjectHandle child, ObjectHandle parent) {
    if (parent && handles_.require(parent, "move an object under") == nullptr) {
        return false;
    }
    std::size_t depth = 1;
    for (Slot above = parent ? parent.slot : topLevel; above != topLevel; above = tree_[above].parent) {
        if (above == child.slot) {
            reporter_.warn("parent-cycle",
                           "cannot move " + catalog_.quote(child) + " under " + catalog_.quote(parent) +
                               ": that would make a cycle",
                           child);
            return false;
        }
        ++depth;
    }
    if (depth > limits::hierarchyDepth) {
        reporter_.stop(catalog_.quote(child) + " is moved past the limit of a hierarchy " +
                       countText(limits::hierarchyDepth) + " deep");
    }
    return depth <= limits::hierarchyDepth;
}

ObjectHandle Requests::spawn(std::string_view prefab, const SpawnOptions& options) {
    if (!isOpen()) {
        return {};
    }
    const PrefabPlan* plan = catalog_.findPrefab(prefab);
    if (plan == nullptr) {
        reporter_.warn("no-such-prefab", "cannot spawn " + inQuotes(prefab) + ": there is no such prefab" +
                                             didYouMean(prefab, catalog_.prefabNames()));
        return {};
    }
    if (isPausedInsideFrame()) {
        const ObjectHandle root = spawner_.reserve(*plan);
        deferOrRefuse([this, root, plan, options] {
            checkSpawn(options) ? queueSpawn(root, *plan, options) : spawner_.abandon(root.slot, *plan);
        });
        return root;
    }
    const ObjectHandle root = checkSpawn(options) ? spawner_.reserve(*plan) : ObjectHandle{};
    if (root) {
        queueSpawn(root, *plan, options);
    }
    return root;
}

void Requests::setEnabled(ObjectHandle handle, bool enabled) {
    if (!deferOrRefuse([=, this] { setEnabled(handle, enabled); })) {
        requestState(handle, enabled ? ActionKind::Enable : ActionKind::Disable);
    }
}

void Requests::toggle(ObjectHandle handle) {
    if (!deferOrRefuse([=, this] { toggle(handle); })) {
        requestState(handle, ActionKind::Toggle);
    }
}

void Requests::remove(ObjectHandle handle, bool keepChildren) {
    if (deferOrRefuse([=, this] { remove(handle, keepChildren); }) || !checkAliveOrPending(handle, "remove")) {
        return;
    }
    const bool cancels = tree_.existence(handle) == Existence::Pending;
    const bool marks = !cancels && !tree_[handle.slot].marked;
    const Seq seq = recordRequest(ActionKind::Remove, handle, [&](RequestRecord& request) {
        request.due = marks ? std::optional(dueIn(Phase::Delete, handle)) : std::nullopt;
        request.keepChildren = keepChildren;
    });
    if (cancels) {
        spawner_.cancel(handle.slot, seq);
    } else if (marks) {
        tracer_.setCause(handle.slot, &Tracer::Causes::removal, seq);
        remover_.mark(handle.slot, keepChildren, seq);
    }
}

void Requests::removeNow(ObjectHandle handle) {
    if (deferOrRefuse([=, this] { removeNow(handle); }) || handles_.require(handle, "removeNow") == nullptr) {
        return;
    }
    if (stack_.inCallback() || position_.phase != Phase::Between || remover_.isDeleting()) {
        reporter_.warn("remove-now-refused",
                       "cannot removeNow " + catalog_.quote(handle) + " inside a frame or a callback: use remove",
                       handle);
        return;
    }
    remover_.beginDeleteNow(handle.slot, recordRequest(ActionKind::RemoveNow, handle, [](auto&) {}));
    if (!position_.advancing) { // During a step, `between` makes the calls, and can pause before each.
        remover_.finishDeleteNow();
    }
}

void Requests::removeComponent(ComponentHandle handle) {
    if (deferOrRefuse([=, this] { removeComponent(handle); })) {
        return;
    }
    if (handles_.typeOf(handle) == nullptr) {
        handles_.explainStale(handle, "remove");
        return;
    }
    const Seq seq = recordRequest(ActionKind::RemoveComponent, handle.object,
                                  [=](auto& request) { request.component = handle.index; });
    remover_.removeComponent(handle.object.slot, handle.index, seq);
}

void Requests::setParent(ObjectHandle handle, ObjectHandle parent) {
    if (deferOrRefuse([=, this] { setParent(handle, parent); })) {
        return;
    }
    const Object* object = handles_.require(handle, "set the parent of");
    if (object == nullptr || !checkParent(handle, parent)) {
        return;
    }
    const Seq seq =
        recordRequest(ActionKind::SetParent, handle, [=](auto& request) { request.parent = parent.generation; });
    const Slot from = tree_[handle.slot].parent;
    const Slot to = parent ? parent.slot : topLevel;
    const auto [local, loss] = from == to ? Reparented{object->transform()}
                                          : underNewParent(object->transform(), tree_.matrix(from), tree_.matrix(to));
    states_.reparent(handle.slot, to, 0, local, seq);
    if (tree_[handle.slot].marked && tree_[from].marked && !tree_[to].marked && reporter_.hasRecipient()) {
        reporter_.hazard("reparent-too-late",
                         catalog_.quote(handle) + " is moved away from " + catalog_.quote(tree_.handle(from)) +
                             " too late: it is marked already, and is destroyed wherever it goes",
                         handle, reporter_.attributeToRunningCall(seq));
    }
    if (loss != Reparented::Loss::None) {
        reporter_.transformLost(loss, handle, reporter_.attributeToRunningCall(seq));
    }
}

void Requests::send(ObjectHandle handle, std::string name, Value value) {
    if (isPausedInsideFrame()) {
        deferOrRefuse([=, this] { send(handle, name, value); });
        return;
    }
    if (!isOpen() || !checkAliveOrPending(handle, "send an event to")) {
        return;
    }
    if (EventQueue::isReserved(name)) {
        reporter_.warn("reserved-event", "cannot send " + inQuotes(name) + ": only the world sends that event", handle);
        return;
    }
    const Seq seq = recordRequest(ActionKind::Send, handle, [&](RequestRecord& request) {
        request.due = dueIn(Phase::Events, handle);
        request.event = name;
        request.value = value;
    });
    const Reporter::Attribution attribution = reporter_.attributeToRunningCall(seq);
    events_.post(handle, {std::move(name), std::move(value), attribution.requester}, attribution);
}

void Requests::setAlarm(ObjectHandle handle, int slot, int frames) {
    if (deferOrRefuse([=, this] { setAlarm(handle, slot, frames); }) ||
        handles_.require(handle, "set an alarm of") == nullptr) {
        return;
    }
    if (slot < 0 || slot >= alarmSlotCount) {
        reporter_.warn("bad-alarm-slot", "there is no alarm slot " + std::to_string(slot) + ": they run from 0 to 11",
                       handle);
        return;
    }
    const Seq seq = recordRequest(ActionKind::SetAlarm, handle, [&](RequestRecord& request) {
        if (frames > 0) {
            request.due = {position_.frameOfNext(Phase::Alarm) + frames - 1, idOf(Phase::Alarm)};
        }
        request.slot = slot;
        request.frames = frames;
    });
    alarms_.set(handle, slot, frames, seq);
    // An `init` also runs for what waits in a pool, and may well set an alarm for later.
    const bool isSetup = position_.phase == Phase::Load || position_.phase == Phase::Spawn;
    const bool isOff = !tree_[handle.slot].combined || !states_.intendedFlag(handle.slot);
    if (frames > 0 && isOff && !isSetup && reporter_.hasRecipient()) {
        alarms_.warnUnlessEnabled(handle, slot, reporter_.attributeToRunningCall(seq));
    }
}

void Requests::move(ObjectHandle handle, Vec3 position) {
    if (deferOrRefuse([=, this] { move(handle, position); })) {
        return;
    }
    if (Object* object = handles_.require(handle, "move");
        object != nullptr && checkFinite(position, "position", handle)) {
        if (tracer_.isOn() && !tracer_.addMoveToLoop(handle.generation, position)) {
            recordRequest(ActionKind::Move, handle, [=](auto& request) { request.position = position; });
        }
        object->setPosition(position);
    }
}

void Requests::loadScene(const std::optional<std::string>& path) {
    if (!deferOrRefuse([=, this] { loadScene(path); })) {
        scenes_.request(path);
    }
}

} // namespace fw::runtime
