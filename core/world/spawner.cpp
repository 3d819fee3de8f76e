#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/world/look_ahead.h"
#include "core/world/runtime.h"

namespace fw::runtime {

Result<void> Spawner::load(const Scene& scene, const Hierarchy& hierarchy) {
    std::vector<Slot> slotOfListed(scene.objects.size());
    Layout layout;
    fresh_.reserve(scene.objects.size());
    for (const std::uint32_t listed : hierarchy.order) {
        const SceneObject& source = scene.objects[listed];
        if (auto laid = runtime_.types.layOut(source, layout); !laid) {
            return laid;
        }
        const Slot slot = runtime_.tree.add(lastSerial_ + 1, {lastSerial_, 0}, Existence::Pending);
        ++lastSerial_;
        slotOfListed[listed] = slot;
        Object& object =
            runtime_.storage.allocate(slot, layout, narrowed(source.transform), BlockPool::Stream::Ordered);
        constructComponents(source, layout, ObjectAccess::bytes(object));
        runtime_.tracer.introduce(slot, &source, nullptr);
        const std::uint32_t parent = hierarchy.parent[listed];
        bringToLife(slot, parent == Hierarchy::none ? topLevel : slotOfListed[parent], source.enabled, noSeq);
    }
    for (const Slot slot : fresh_) {
        attach(slot);
    }
    runtime_.order.merge(); // The blocks are in order already, so compaction need not hear of it.
    runtime_.order.sort(fresh_);
    return {};
}

ObjectHandle Spawner::reserve(const PrefabPlan& prefab) {
    const std::size_t count = prefab.members.size();
    if (alive_ + promised_ + count > limits::objects) {
        runtime_.reporter.stop("a spawn of " + inQuotes(prefab.name) + " is past the limit of " +
                               countText(limits::objects) + " objects alive or pending");
        return {};
    }
    if (count > std::numeric_limits<Serial>::max() - lastSerial_) {
        runtime_.reporter.stop("it is past the limit of " + countText(std::numeric_limits<Serial>::max()) +
                               " objects in one run");
        return {};
    }
    const Slot slot = runtime_.tree.add(lastSerial_ + 1, {}, Existence::Reserved);
    lastSerial_ += static_cast<Serial>(count);
    promised_ += count;
    return runtime_.tree.handle(slot);
}

void Spawner::number(Slot root, const PrefabPlan& prefab) {
    runtime_.tree[root].identity = {prefab.firstOrigin, ++lastNumber_};
    runtime_.tree[root].existence = Existence::Pending;
    runtime_.tree[root].own = prefab.members.front().enabled;
    runtime_.catalog.remember(root);
    runtime_.tracer.introduce(root, prefab.members.front().source, prefab.source);
}

void Spawner::enqueue(ObjectHandle root, const PrefabPlan& prefab, const SpawnOptions& options,
                      const Reporter::Blame& blame) {
    Node& node = runtime_.tree[root.slot];
    node.own = options.enabled.value_or(node.own);
    orders_.push_back({root, &prefab, options, blame});
}

void Spawner::abandon(Slot root, const PrefabPlan& prefab) {
    promised_ -= prefab.members.size();
    runtime_.tree.release(root);
}

void Spawner::cancel(Slot root, Seq cause) {
    promised_ -= runtime_.catalog.prefabOf(runtime_.tree[root].identity).members.size();
    runtime_.tracer.note(root, note::SpawnEnded{true, cause});
    end(root);
}

void Spawner::end(Slot root) {
    runtime_.remover.recordEnd(root);
    runtime_.states.dropRequest(root);
    runtime_.catalog.forget(root);
    runtime_.tree[root].existence = Existence::Gone;
    runtime_.storage.retire(root);
}

void Spawner::beginPhase() {
    // Take the queue first: what is asked for from here on waits for the next frame.
    std::vector<Order> batch = std::exchange(orders_, {});
    const Tree& tree = runtime_.tree;
    const auto parentOf = [&](const Order& order) {
        return &tree[order.options.parent.slot < tree.slotCount() ? order.options.parent.slot : topLevel];
    };
    const auto lastSiblingOf = [&](const Order& order) { return &tree[parentOf(order)->lastChild]; };
    visitLookingAhead(batch, parentOf, lastSiblingOf, [this](const Order& order) {
        if (runtime_.tree.existence(order.root) != Existence::Pending) {
            return;
        }
        promised_ -= order.prefab->members.size();
        const ObjectHandle parent = order.options.parent;
        if (parent && (runtime_.tree.find(parent) == nullptr || runtime_.tree[parent.slot].marked)) {
            drop(order);
        } else {
            fulfil(order);
        }
    });
    if (orders_.empty()) {
        batch.clear();
        orders_.swap(batch); // Keeps its memory.
    }
    for (const Slot slot : fresh_) {
        attach(slot);
    }
    takeOrder();
}

void Spawner::takeOrder() {
    const SceneOrder::Merged merged = runtime_.order.merge();
    runtime_.storage.afterMerge(merged.changes);
    runtime_.castVersion += merged.changes;
    runtime_.order.sort(fresh_);
    if (merged.tooDeep != 0) {
        runtime_.reporter.stop(runtime_.reporter.quotedId(runtime_.tree.handle(merged.tooDeep)) +
                               " is past the limit of a hierarchy " + countText(limits::hierarchyDepth) + " deep");
    }
}

void Spawner::fulfil(const Order& order) {
    const std::size_t first = fresh_.size();
    const Identity identity = runtime_.tree[order.root.slot].identity;
    std::uint32_t index = 0;
    for (const Blueprint& member : order.prefab->members) {
        Slot slot = order.root.slot;
        Transform transform = member.transform;
        if (index == 0) {
            transform.position = order.options.position.value_or(transform.position);
        } else {
            slot = runtime_.tree.add(order.root.generation + index, {identity.origin + index, identity.spawnNumber},
                                     Existence::Pending);
            runtime_.catalog.remember(slot);
            runtime_.tracer.introduce(slot, member.source, order.prefab->source);
        }
        Object& object = runtime_.storage.allocate(slot, member.layout, transform, BlockPool::Stream::Spawned);
        member.copyComponentsTo(ObjectAccess::bytes(object));
        bringToLife(slot, index == 0 ? order.options.parent.slot : fresh_[first + member.parent],
                    index == 0 ? runtime_.tree[slot].own : member.enabled, order.blame.request);
        ++index;
    }
}

void Spawner::drop(const Order& order) {
    Reporter& reporter = runtime_.reporter;
    const ObjectHandle parent = order.options.parent;
    if (reporter.hasListeners()) {
        reporter.hazard("spawn-dropped",
                        "the spawn of " + reporter.quotedId(order.root) + " is dropped: its parent is " +
                            runtime_.catalog.obituary(parent),
                        order.root, order.blame);
    }
    runtime_.tracer.note(order.root.slot, note::SpawnEnded{false, order.blame.request});
    end(order.root.slot);
}

void Spawner::bringToLife(Slot slot, Slot parent, bool enabled, Seq cause) {
    Tree& tree = runtime_.tree;
    tree.link(slot, parent);
    Node& node = tree[slot];
    node.existence = Existence::Alive;
    node.own = enabled;
    node.combined = enabled && tree[parent].combined;
    setFlag(*node.object, detail::EnabledFlag, node.combined);
    ++alive_;
    fresh_.push_back(slot);
    runtime_.order.notePlaced(slot);
    runtime_.changes.created(*node.object);
    runtime_.tracer.setCause(slot, &Tracer::Causes::spawn, cause);
    runtime_.tracer.note(slot, note::Created{node.object, tree[parent].serial, node.own, node.combined});
    runtime_.tracer.transition(Transition::Created, slot, cause);
}

void Spawner::attach(Slot slot) {
    Object& object = *runtime_.tree[slot].object;
    bool handlesEvents = false;
    for (std::uint16_t index = 0; index < object.componentCount(); ++index) {
        const detail::ComponentOps& ops = runtime_.types.of(object, index).ops;
        CallbackSet callbacks = ops.implemented;
        if (ops.attach != nullptr || ops.callbacks != nullptr) {
            void* component = ObjectAccess::component(object, index);
            runtime_.caller.runUntraced(object, index, [&] {
                if (ops.attach != nullptr) {
                    ops.attach(component, object, index);
                }
                callbacks = ops.callbacks != nullptr ? ops.callbacks(component) & ops.implemented : callbacks;
            });
        }
        ObjectAccess::header(object, index).callbacks = callbacks;
        if (ops.attach != nullptr || ops.inspect != nullptr || ops.callbacks != nullptr) {
            runtime_.tracer.touch(object, index);
        }
        handlesEvents = handlesEvents || callbacks.has(Callback::OnEvent);
    }
    if (handlesEvents) {
        runtime_.mailbox.oweReady(slot);
    }
}

std::optional<Delivery> Spawner::nextInit() {
    if (nextFresh_ == fresh_.size()) {
        recycle(fresh_);
        nextFresh_ = 0;
        return std::nullopt;
    }
    const Slot slot = fresh_[nextFresh_++];
    Delivery delivery;
    delivery.object = runtime_.tree.handle(slot);
    delivery.cause = runtime_.tracer.cause(slot, &Tracer::Causes::spawn);
    return delivery;
}

} // namespace fw::runtime
