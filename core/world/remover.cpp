#include "core/base/transform_math.h"
#include "core/world/runtime.h"

#include <framewalk/detail/prefetch.h>

namespace fw::runtime {

void Remover::mark(Slot root, bool keepChildren, Seq cause) {
    Tree& tree = runtime_.tree;
    for (Slot slot = root; slot != 0; slot = keepChildren ? 0 : tree.following(slot, root)) {
        if (std::exchange(tree[slot].marked, true)) {
            continue;
        }
        marked_.push_back(tree.handle(slot));
        recordEnd(slot);
        runtime_.states.dropRequest(slot);
        runtime_.tracer.setCause(slot, &Tracer::Causes::mark, cause);
        runtime_.tracer.transition(Transition::Marked, slot, cause);
    }
    if (runtime_.frame.phase() == Phase::Between) {
        applyMarks();
    }
}

void Remover::applyMarks() {
    for (; applied_ < marked_.size(); ++applied_) {
        setFlag(*runtime_.tree[marked_[applied_].slot].object, detail::EnabledFlag, false);
        runtime_.changes.changed(marked_[applied_].slot);
        ++runtime_.castVersion;
    }
}

void Remover::recordEnd(Slot slot) {
    const ComponentHandle asker = runtime_.caller.running();
    runtime_.catalog.recordEnd(slot, asker ? std::optional(runtime_.tree[asker.object.slot].identity) : std::nullopt,
                               runtime_.frame.number());
}

void Remover::beginDelete() {
    for (const ObjectHandle handle : marked_) {
        if (runtime_.tree.find(handle) != nullptr) { // Or else `removeNow` was there first.
            batch_.push_back(handle.slot);
        }
    }
    marked_.clear();
    applied_ = 0;
    runtime_.order.sort(batch_);
}

void Remover::beginDeleteNow(Slot root, Seq cause) {
    mark(root, false, cause);
    for (Slot slot = root; slot != 0; slot = runtime_.tree.following(slot, root)) {
        batch_.push_back(slot);
    }
}

std::optional<Delivery> Remover::nextDestroy() {
    while (next_ < batch_.size()) {
        const Slot slot = batch_[next_++];
        runtime_.tree[slot].doomed = true;
        if (handles(*runtime_.tree[slot].object, Callback::Destroy)) {
            Delivery delivery;
            delivery.object = runtime_.tree.handle(slot);
            delivery.call.callback = Callback::Destroy;
            delivery.cause = runtime_.tracer.cause(slot, &Tracer::Causes::mark);
            return delivery;
        }
    }
    finishDelete();
    return std::nullopt;
}

void Remover::finishDelete() {
    Tree& tree = runtime_.tree;
    for (const Slot slot : batch_) {
        detail::prefetch(&tree[tree[slot].previous]);
        detail::prefetch(&tree[tree[slot].next]);
    }
    for (const Slot slot : batch_) {
        if (tree[slot].firstChild != 0 && !tree[tree[slot].parent].doomed) {
            promoteSurvivors(slot);
        }
    }
    for (const Slot slot : batch_) {
        runtime_.tracer.transition(Transition::Destroyed, slot, runtime_.tracer.cause(slot, &Tracer::Causes::mark));
        Node& node = tree[slot];
        for (std::size_t index = 0; index < node.object->componentCount(); ++index) {
            setState(*node.object, index, std::max(stateOf(*node.object, index), ComponentState::Destroyed));
        }
        setFlag(*node.object, detail::GoneFlag, true);
        node.existence = Existence::Gone;
        tree.unlink(slot);
        runtime_.catalog.forget(slot);
        runtime_.alarms.forget(node.serial);
        runtime_.order.noteDestroyed(slot);
        runtime_.storage.retire(slot);
        runtime_.spawner.countDestroyed();
    }
    runtime_.castVersion += batch_.size();
    batch_.clear();
    next_ = 0;
}

/// Whatever hangs from `top`, or from a doomed object that is joined to it, takes its place.
void Remover::promoteSurvivors(Slot top) {
    Tree& tree = runtime_.tree;
    const Slot newParent = tree[top].parent;
    Slot oldParent = topLevel;
    DMat4 oldSpace(1);
    for (Slot slot = top; slot != 0;) {
        if (tree[slot].doomed) {
            slot = tree.following(slot, top);
            continue;
        }
        const Slot survivor = std::exchange(slot, tree.afterSubtree(slot, top));
        if (oldParent != tree[survivor].parent) {
            oldParent = tree[survivor].parent;
            oldSpace = tree.matrix(oldParent, newParent);
        }
        const auto [local, loss] = underNewParent(tree[survivor].object->transform(), oldSpace, DMat4(1));
        const Seq cause = runtime_.tracer.cause(oldParent, &Tracer::Causes::mark);
        runtime_.place(survivor, newParent, top, local, cause);
        if (loss != Reparented::Loss::None) {
            runtime_.reporter.transformLost(loss, tree.handle(survivor),
                                            {.site = Reporter::theWorld, .request = cause});
        }
    }
}

void Remover::removeComponent(Slot slot, std::uint16_t index, Seq cause) {
    Object& object = *runtime_.tree[slot].object;
    const ComponentState state = stateOf(object, index);
    setState(object, index, ComponentState::Destroyed);
    ++runtime_.castVersion;
    runtime_.changes.touched(object, index);
    runtime_.order.notePlaced(slot);
    runtime_.storage.retire(slot, index);
    runtime_.tracer.note(slot, note::ComponentEnded{index, false, cause});
    if ((state == ComponentState::Initializing || state == ComponentState::Live) &&
        implements(object, index, Callback::Destroy)) {
        Call call;
        call.callback = Callback::Destroy;
        runtime_.caller.invoke(object, index, call, cause);
    }
}

} // namespace fw::runtime
