#include "core/world/spawner.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/world/prefetch_visit.h"

namespace fw::runtime {
namespace {

Transform rootTransform(const PrefabPlan& prefab, const SpawnOptions& options) {
    const Transform& own = prefab.members.front().transform;
    return {options.position.value_or(own.position), options.rotation.value_or(own.rotation),
            options.scale.value_or(own.scale)};
}

} // namespace

/// If not, it stops the run. Without a `prefab`, they are a scene's.
bool Spawner::hasRoomFor(std::size_t count, std::string_view prefab) {
    if (tree_.aliveCount() + pendingCount_ + count > limits::objects) {
        reporter_.stop((prefab.empty() ? "the new scene" : "a spawn of " + inQuotes(prefab)) +
                       " is past the limit of " + countText(limits::objects) + " objects alive or pending");
        return false;
    }
    if (count > std::numeric_limits<Serial>::max() - lastSerial_) {
        reporter_.stop("it is past the limit of " + countText(std::numeric_limits<Serial>::max()) +
                       " objects in one run");
        return false;
    }
    return true;
}

ObjectHandle Spawner::reserve(const PrefabPlan& prefab) {
    const std::size_t count = prefab.members.size();
    if (!hasRoomFor(count, prefab.name)) {
        return {};
    }
    const Slot slot = tree_.add(lastSerial_ + 1, {}, Existence::Reserved);
    lastSerial_ += static_cast<Serial>(count);
    pendingCount_ += count;
    return tree_.handle(slot);
}

void Spawner::assignNumber(Slot root, const PrefabPlan& prefab, const SpawnOptions& options) {
    const Blueprint& top = prefab.members.front();
    tree_[root].identity = {prefab.firstOrigin, ++lastNumber_};
    tree_[root].existence = Existence::Pending;
    tree_[root].own = options.enabled.value_or(top.enabled);
    catalog_.remember(root);
    if (tracer_.isOn()) {
        tracer_.introduce(root, *top.source, prefab.source, rootTransform(prefab, options), tree_[root].own);
    }
}

void Spawner::enqueue(ObjectHandle root, const PrefabPlan& prefab, const SpawnOptions& options,
                      const Reporter::Attribution& attribution) {
    tracer_.setCause(root.slot, &Tracer::Causes::spawn, attribution.request);
    queue_.push_back({root, &prefab, options.parent, rootTransform(prefab, options), attribution});
    if (!options.properties.empty()) {
        properties_[root.generation] = {options.properties, attribution};
    }
}

void Spawner::abandon(Slot root, const PrefabPlan& prefab) {
    pendingCount_ -= prefab.members.size();
    tree_.release(root);
}

void Spawner::cancel(Slot root, Seq cause) {
    pendingCount_ -= catalog_.prefabOf(tree_[root].identity).members.size();
    tracer_.requestEnded(root, tracer_.cause(root, &Tracer::Causes::spawn), RequestOutcome::Dropped, cause);
    discard(root);
}

void Spawner::discard(Slot root) {
    catalog_.recordRemoval(root);
    states_.dropRequest(root);
    catalog_.forget(root);
    properties_.erase(tree_[root].serial);
    tree_[root].existence = Existence::Gone;
    storage_.retire(root);
}

const SpawnProperties* Spawner::propertiesOf(ObjectHandle root) const {
    const auto found = properties_.empty() ? properties_.end() : properties_.find(root.generation);
    return found != properties_.end() ? &found->second : nullptr;
}

void Spawner::beginPhase() {
    takeQueue();
    createTaken();
    attachAndMerge();
}

void Spawner::takeQueue() {
    taken_.swap(queue_);
}

void Spawner::createTaken() {
    const auto parentOf = [&](const QueuedSpawn& spawn) {
        return &tree_[spawn.parent.slot < tree_.slotCount() ? spawn.parent.slot : topLevel];
    };
    const auto lastSiblingOf = [&](const QueuedSpawn& spawn) { return &tree_[parentOf(spawn)->lastChild]; };
    visitWithPrefetch(taken_, parentOf, lastSiblingOf, [this](const QueuedSpawn& spawn) {
        if (tree_.existence(spawn.root) != Existence::Pending) {
            return;
        }
        pendingCount_ -= spawn.prefab->members.size();
        if (spawn.parent && (tree_.find(spawn.parent) == nullptr || tree_[spawn.parent.slot].marked)) {
            drop(spawn);
        } else {
            instantiate(spawn);
        }
    });
    taken_.clear();
    if (queue_.empty()) {
        queue_.swap(taken_); // Keeps its memory.
    }
}

void Spawner::attachAndMerge() {
    for (const Slot slot : created_) {
        attach(slot);
    }
    const SceneOrder::Merged merged = order_.merge();
    storage_.afterMerge(merged.changes);
    order_.invalidateCallLists(merged.changes);
    order_.sort(created_);
    if (merged.tooDeep != 0) {
        reporter_.stop(catalog_.quote(tree_.handle(merged.tooDeep)) + " is past the limit of a hierarchy " +
                       countText(limits::hierarchyDepth) + " deep");
    }
}

void Spawner::instantiate(const QueuedSpawn& spawn) {
    const std::size_t first = created_.size();
    const Identity identity = tree_[spawn.root.slot].identity;
    std::uint32_t index = 0;
    for (const Blueprint& member : spawn.prefab->members) {
        Slot slot = spawn.root.slot;
        const Transform& transform = index == 0 ? spawn.transform : member.transform;
        if (index > 0) {
            slot = tree_.add(spawn.root.generation + index, {identity.origin + index, identity.spawnNumber},
                             Existence::Pending);
            catalog_.remember(slot);
            if (tracer_.isOn()) {
                tracer_.introduce(slot, *member.source, spawn.prefab->source, transform, member.enabled);
            }
        }
        Object& object = storage_.allocate(slot, member.layout, transform, BlockPool::Stream::Spawned);
        member.copyComponentsTo(ObjectAccess::bytes(object));
        insertIntoWorld(slot, index == 0 ? spawn.parent.slot : created_[first + member.parent],
                        index == 0 ? tree_[slot].own : member.enabled, spawn.attribution.request);
        ++index;
    }
    tracer_.requestEnded(spawn.root.slot, spawn.attribution.request, RequestOutcome::Done);
}

void Spawner::drop(const QueuedSpawn& spawn) {
    if (reporter_.hasRecipient()) {
        reporter_.hazard("spawn-dropped",
                         "the spawn of " + catalog_.quote(spawn.root) + " is dropped: its parent is " +
                             catalog_.describeDestroyed(spawn.parent),
                         spawn.root, spawn.attribution);
    }
    tracer_.requestEnded(spawn.root.slot, spawn.attribution.request, RequestOutcome::Dropped);
    discard(spawn.root.slot);
}

void Spawner::insertIntoWorld(Slot slot, Slot parent, bool enabled, Seq cause) {
    const CallOrder* departure = order_.departure();
    const ObjectHandle above = parent != topLevel ? tree_.handle(parent) : ObjectHandle{};
    tree_.link(slot, parent, departure != nullptr ? departure->siblingAfter(tree_.handle(slot), above).slot : 0);
    Node& node = tree_[slot];
    tree_.markAlive(slot);
    node.own = enabled;
    node.combined = enabled && tree_[parent].combined;
    setFlag(*node.object, detail::EnabledFlag, node.combined);
    created_.push_back(slot);
    order_.notePlaced(slot);
    index_.created(slot);
    changes_.created(*node.object);
    tracer_.setCause(slot, &Tracer::Causes::spawn, cause);
    tracer_.transition(TransitionRole::Created, slot, cause);
}

void Spawner::attach(Slot slot) {
    Object& object = *tree_[slot].object;
    CallbackSet handled;
    for (std::uint16_t index = 0; index < object.componentCount(); ++index) {
        if (stateOf(object, index) == ComponentState::Freed) {
            tracer_.note(slot, note::ComponentEnded{index});
            continue;
        }
        const detail::ComponentOps& ops = types_.of(object, index).ops;
        CallbackSet callbacks = ops.implemented;
        if (ops.attach != nullptr || ops.callbacks != nullptr) {
            void* component = ObjectAccess::component(object, index);
            caller_.runUntraced(object, index, [&] {
                if (ops.attach != nullptr) {
                    ops.attach(component, object, index);
                }
                callbacks = ops.callbacks != nullptr ? ops.callbacks(component) & ops.implemented : callbacks;
            });
        }
        ObjectAccess::header(object, index).callbacks = callbacks;
        if (ops.attach != nullptr || ops.inspect != nullptr || ops.callbacks != nullptr) {
            tracer_.touch(object, index);
        }
        handled = handled | callbacks;
    }
    if (!properties_.empty()) {
        properties_.erase(tree_[slot].serial);
    }
    if (tracer_.isOn()) {
        tracer_.note(slot, note::Handles{rolesOf(handled)});
    }
    if (handled.has(Callback::OnEvent)) {
        events_.queueReady(slot);
    }
}

std::optional<Delivery> Spawner::nextInit() {
    if (nextToInit_ == created_.size()) {
        recycle(created_);
        nextToInit_ = 0;
        return std::nullopt;
    }
    const Slot slot = created_[nextToInit_++];
    return Delivery(tree_.handle(slot), Callback::Init, tracer_.cause(slot, &Tracer::Causes::spawn));
}

} // namespace fw::runtime
