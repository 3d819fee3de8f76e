// A world's requests. Each is checked, recorded, and handed to the part that carries it out.

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/world/runtime.h"

namespace fw {
namespace {

using runtime::Existence;
using runtime::Slot;

/// True if the request is not to be made now: never, or `again` in the next `between`.
template <class Again>
bool putOff(Runtime& it, const Again& again) {
    if (it.takesRequests() && it.frame.isPausedInside()) {
        it.inbox.defer(again);
        return true;
    }
    return !it.takesRequests();
}

bool admitAliveOrPending(Runtime& it, ObjectHandle handle, std::string_view use) {
    return it.tree.existence(handle) == Existence::Pending || it.stage.require(handle, use) != nullptr;
}

/// `fill` adds the arguments, and is called only if someone is listening.
template <class Fill>
Seq recordRequest(Runtime& it, ActionKind kind, ObjectHandle target, const Fill& fill) {
    if (!it.tracer.isOn()) {
        return noSeq;
    }
    RequestRecord request;
    request.request = kind;
    request.object = target.generation;
    request.by = it.caller.runningSeq();
    request.caller = it.caller.running().object.generation;
    request.source = it.caller.source();
    fill(request);
    return it.tracer.record(std::move(request));
}

bool admitPosition(Runtime& it, Vec3 position, ObjectHandle subject) {
    if (!fitsFloat(position)) {
        it.reporter.warn("not-finite", "a position cannot be NaN or infinite", subject);
    }
    return fitsFloat(position);
}

bool admitSpawn(Runtime& it, const SpawnOptions& options) {
    return (!options.parent || admitAliveOrPending(it, options.parent, "spawn under")) &&
           (!options.position || admitPosition(it, *options.position, {}));
}

void placeOrder(Runtime& it, ObjectHandle root, const runtime::PrefabPlan& prefab, const SpawnOptions& options) {
    it.spawner.number(root.slot, prefab);
    const Seq seq = recordRequest(it, ActionKind::Spawn, root, [&](RequestRecord& request) {
        request.prefab = prefab.name;
        request.parent = options.parent.generation;
        request.position = options.position;
        request.enabled = options.enabled;
    });
    // Only a spawn with a parent can be dropped, and finding the site has a cost.
    it.spawner.enqueue(root, prefab, options,
                       options.parent ? it.reporter.blameRunningCall(seq) : runtime::Reporter::Blame{.request = seq});
}

void requestState(Runtime& it, ObjectHandle handle, ActionKind kind) {
    if (admitAliveOrPending(it, handle, nameOf(kind))) {
        const bool on = kind == ActionKind::Toggle ? !it.states.intendedFlag(handle.slot) : kind == ActionKind::Enable;
        it.states.request(handle.slot, on, recordRequest(it, kind, handle, [&](RequestRecord& request) {
                              request.enabled = kind == ActionKind::Toggle ? std::optional(on) : std::nullopt;
                          }));
    }
}

bool admitParent(Runtime& it, ObjectHandle child, ObjectHandle parent) {
    if (parent && it.stage.require(parent, "move an object under") == nullptr) {
        return false;
    }
    std::size_t depth = 1;
    for (Slot above = parent ? parent.slot : runtime::topLevel; above != runtime::topLevel;
         above = it.tree[above].parent) {
        if (above == child.slot) {
            it.reporter.warn("parent-cycle",
                             "cannot move " + it.reporter.quotedId(child) + " under " + it.reporter.quotedId(parent) +
                                 ": that would make a cycle",
                             child);
            return false;
        }
        ++depth;
    }
    if (depth > limits::hierarchyDepth) {
        it.reporter.stop(it.reporter.quotedId(child) + " is moved past the limit of a hierarchy " +
                         countText(limits::hierarchyDepth) + " deep");
    }
    return depth <= limits::hierarchyDepth;
}

} // namespace

ObjectHandle World::spawn(std::string_view prefab, const SpawnOptions& options) {
    Runtime& it = *runtime_;
    if (!it.takesRequests()) {
        return {};
    }
    const runtime::PrefabPlan* plan = it.catalog.findPrefab(prefab);
    if (plan == nullptr) {
        it.reporter.warn("no-such-prefab", "cannot spawn " + inQuotes(prefab) + ": there is no such prefab" +
                                               didYouMean(prefab, it.catalog.prefabNames()));
        return {};
    }
    if (it.frame.isPausedInside()) {
        const ObjectHandle root = it.spawner.reserve(*plan);
        putOff(it, [&it, root, plan, options] {
            admitSpawn(it, options) ? placeOrder(it, root, *plan, options) : it.spawner.abandon(root.slot, *plan);
        });
        return root;
    }
    const ObjectHandle root = admitSpawn(it, options) ? it.spawner.reserve(*plan) : ObjectHandle{};
    if (root) {
        placeOrder(it, root, *plan, options);
    }
    return root;
}

void World::setEnabled(ObjectHandle handle, bool enabled) {
    if (!putOff(*runtime_, [=, this] { setEnabled(handle, enabled); })) {
        requestState(*runtime_, handle, enabled ? ActionKind::Enable : ActionKind::Disable);
    }
}

void World::toggle(ObjectHandle handle) {
    if (!putOff(*runtime_, [=, this] { toggle(handle); })) {
        requestState(*runtime_, handle, ActionKind::Toggle);
    }
}

void World::remove(ObjectHandle handle, bool keepChildren) {
    Runtime& it = *runtime_;
    if (putOff(it, [=, this] { remove(handle, keepChildren); }) || !admitAliveOrPending(it, handle, "remove")) {
        return;
    }
    const Seq seq =
        recordRequest(it, ActionKind::Remove, handle, [=](auto& request) { request.keepChildren = keepChildren; });
    if (isPending(handle)) {
        it.spawner.cancel(handle.slot, seq);
    } else if (!isMarked(handle)) {
        it.remover.mark(handle.slot, keepChildren, seq);
    }
}

void World::removeNow(ObjectHandle handle) {
    Runtime& it = *runtime_;
    if (putOff(it, [=, this] { removeNow(handle); }) || it.stage.require(handle, "removeNow") == nullptr) {
        return;
    }
    if (it.caller.inCallback() || phase() != Phase::Between || it.remover.isDeleting()) {
        it.reporter.warn(
            "remove-now-refused",
            "cannot removeNow " + it.reporter.quotedId(handle) + " inside a frame or a callback: use remove", handle);
        return;
    }
    it.remover.beginDeleteNow(handle.slot, recordRequest(it, ActionKind::RemoveNow, handle, [](auto&) {}));
    if (!it.frame.isAdvancing()) { // Or else `between` makes the calls, and can pause before each.
        it.frame.finishDeleteNow();
    }
}

void World::removeComponent(ComponentHandle handle) {
    Runtime& it = *runtime_;
    if (putOff(it, [=, this] { removeComponent(handle); })) {
        return;
    }
    if (typeOf(handle) == nullptr) {
        it.stage.explainStale(handle, "remove");
        return;
    }
    const Seq seq = recordRequest(it, ActionKind::RemoveComponent, handle.object,
                                  [=](auto& request) { request.component = handle.index; });
    it.remover.removeComponent(handle.object.slot, handle.index, seq);
}

void World::setParent(ObjectHandle handle, ObjectHandle parent) {
    Runtime& it = *runtime_;
    if (putOff(it, [=, this] { setParent(handle, parent); })) {
        return;
    }
    const Object* object = it.stage.require(handle, "set the parent of");
    if (object == nullptr || !admitParent(it, handle, parent)) {
        return;
    }
    const Seq seq =
        recordRequest(it, ActionKind::SetParent, handle, [=](auto& request) { request.parent = parent.generation; });
    const Slot from = it.tree[handle.slot].parent;
    const Slot to = parent ? parent.slot : runtime::topLevel;
    const auto [local, loss] = from == to
                                   ? Reparented{object->transform()}
                                   : underNewParent(object->transform(), it.tree.matrix(from), it.tree.matrix(to));
    it.place(handle.slot, to, 0, local, seq);
    if (loss != Reparented::Loss::None) {
        it.reporter.transformLost(loss, handle, it.reporter.blameRunningCall(seq));
    }
}

void World::send(ObjectHandle handle, std::string name, Value value) {
    Runtime& it = *runtime_;
    if (it.frame.isPausedInside()) {
        putOff(it, [=, this] { send(handle, name, value); });
        return;
    }
    if (!it.takesRequests() || !admitAliveOrPending(it, handle, "send an event to")) {
        return;
    }
    if (runtime::Mailbox::isReserved(name)) {
        it.reporter.warn("reserved-event", "cannot send " + inQuotes(name) + ": only the world sends that event",
                         handle);
        return;
    }
    const Seq seq = recordRequest(it, ActionKind::Send, handle, [&](RequestRecord& request) {
        request.event = name;
        request.value = value;
    });
    const runtime::Reporter::Blame blame = it.reporter.blameRunningCall(seq);
    it.mailbox.post(handle, {std::move(name), std::move(value), blame.asker}, blame);
}

void World::setAlarm(ObjectHandle handle, int slot, int frames) {
    Runtime& it = *runtime_;
    if (putOff(it, [=, this] { setAlarm(handle, slot, frames); }) ||
        it.stage.require(handle, "set an alarm of") == nullptr) {
        return;
    }
    if (slot < 0 || slot >= alarmSlotCount) {
        it.reporter.warn("bad-alarm-slot", "there is no alarm slot " + std::to_string(slot) + ": they run from 0 to 11",
                         handle);
        return;
    }
    it.alarms.set(handle, slot, frames, recordRequest(it, ActionKind::SetAlarm, handle, [=](RequestRecord& request) {
                      request.slot = slot;
                      request.frames = frames;
                  }));
}

void World::move(ObjectHandle handle, Vec3 position) {
    Runtime& it = *runtime_;
    if (putOff(it, [=, this] { move(handle, position); })) {
        return;
    }
    if (Object* object = it.stage.require(handle, "move"); object != nullptr && admitPosition(it, position, handle)) {
        recordRequest(it, ActionKind::Move, handle, [=](auto& request) { request.position = position; });
        object->setPosition(position);
    }
}

} // namespace fw
