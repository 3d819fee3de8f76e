#include "core/world/remover.h"

#include "core/base/transform_math.h"

#include <framewalk/detail/prefetch.h>

namespace fw::runtime {

void Remover::mark(Slot root, bool keepChildren, Seq cause) {
    for (Slot slot = root; slot != 0; slot = keepChildren ? 0 : tree_.following(slot, root)) {
        if (std::exchange(tree_[slot].marked, true)) {
            continue;
        }
        marked_.push_back(tree_.handle(slot));
        catalog_.recordRemoval(slot);
        states_.dropRequest(slot);
        tracer_.setCause(slot, &Tracer::Causes::mark, cause);
        tracer_.transition(TransitionRole::Marked, slot, cause);
    }
    if (position_.phase == Phase::Between) {
        applyMarks();
    }
}

void Remover::applyMarks() {
    for (; applied_ < marked_.size(); ++applied_) {
        setFlag(*tree_[marked_[applied_].slot].object, detail::EnabledFlag, false);
        changes_.changed(marked_[applied_].slot);
        order_.invalidateCallLists();
    }
}

void Remover::beginDelete() {
    for (const ObjectHandle handle : marked_) {
        if (const Object* object = tree_.find(handle)) { // If not, `removeNow` has destroyed it already.
            detail::prefetch(object);
            batch_.push_back(handle.slot);
        }
    }
    marked_.clear();
    applied_ = 0;
    order_.sort(batch_);
}

void Remover::beginDeleteNow(Slot root, Seq cause) {
    mark(root, false, cause);
    for (Slot slot = root; slot != 0; slot = tree_.following(slot, root)) {
        batch_.push_back(slot);
    }
}

void Remover::beginDeleteScene(Seq cause) {
    for (Slot top = tree_[topLevel].firstChild; top != 0; top = tree_[top].next) {
        if (!tree_[top].marked && catalog_.isPersistent(tree_[top].identity)) {
            tracer_.transition(TransitionRole::Kept, top, cause);
            continue;
        }
        for (Slot slot = top; slot != 0; slot = tree_.following(slot, top)) {
            states_.dropRequest(slot, cause);
        }
        mark(top, false, cause);
    }
    applyMarks();
    marked_.clear();
    applied_ = 0;
    for (Slot slot = tree_.following(topLevel); slot != 0; slot = tree_.following(slot)) {
        if (tree_[slot].marked) {
            batch_.push_back(slot);
        }
    }
}

void Remover::finishDeleteNow() {
    CallBudget budget = CallBudget::Any;
    while (const auto delivery = nextDestroy()) {
        std::uint32_t next = 0;
        caller_.deliver(*delivery, next, budget);
    }
}

std::optional<Delivery> Remover::nextDestroy() {
    while (next_ < batch_.size()) {
        const Slot slot = batch_[next_++];
        tree_[slot].deleting = true;
        if (handles(*tree_[slot].object, Callback::Destroy)) {
            return Delivery(tree_.handle(slot), Callback::Destroy, tracer_.cause(slot, &Tracer::Causes::mark));
        }
    }
    finishDelete();
    return std::nullopt;
}

void Remover::finishDelete() {
    for (const Slot slot : batch_) {
        detail::prefetch(&tree_[tree_[slot].previous]);
        detail::prefetch(&tree_[tree_[slot].next]);
    }
    for (const Slot slot : batch_) {
        if (tree_[slot].firstChild != 0 && !tree_[tree_[slot].parent].deleting) {
            reparentKeptChildren(slot);
        }
    }
    for (const Slot slot : batch_) {
        tracer_.transition(TransitionRole::Destroyed, slot, tracer_.cause(slot, &Tracer::Causes::mark));
        if (const Seq removal = tracer_.cause(slot, &Tracer::Causes::removal); removal != noSeq) {
            tracer_.requestEnded(slot, removal, RequestOutcome::Done);
        }
        Node& node = tree_[slot];
        for (std::size_t index = 0; index < node.object->componentCount(); ++index) {
            setState(*node.object, index, std::max(stateOf(*node.object, index), ComponentState::Destroyed));
        }
        setFlag(*node.object, detail::GoneFlag, true);
        tree_.markDestroyed(slot);
        tree_.unlink(slot);
        catalog_.forget(slot);
        alarms_.forget(node.serial);
        tasks_.endWith(tree_.handle(slot), tracer_.cause(slot, &Tracer::Causes::mark));
        order_.noteDestroyed(slot);
        storage_.retire(slot);
    }
    order_.invalidateCallLists(batch_.size());
    batch_.clear();
    next_ = 0;
}

/// The descendants of `top` that stay alive take its place under its parent, each with its own subtree.
void Remover::reparentKeptChildren(Slot top) {
    const Slot newParent = tree_[top].parent;
    Slot oldParent = topLevel;
    DMat4 oldSpace(1);
    for (Slot slot = top; slot != 0;) {
        if (tree_[slot].deleting) {
            slot = tree_.following(slot, top);
            continue;
        }
        const Slot kept = std::exchange(slot, tree_.afterSubtree(slot, top));
        if (oldParent != tree_[kept].parent) {
            oldParent = tree_[kept].parent;
            oldSpace = tree_.matrix(oldParent, newParent);
        }
        const auto [local, loss] = underNewParent(tree_[kept].object->transform(), oldSpace, DMat4(1));
        const Seq cause = tracer_.cause(oldParent, &Tracer::Causes::mark);
        states_.reparent(kept, newParent, top, local, cause);
        if (loss != Reparented::Loss::None) {
            reporter_.transformLost(loss, tree_.handle(kept), {.site = Reporter::theWorld, .request = cause});
        }
    }
}

void Remover::removeComponent(Slot slot, std::uint16_t index, Seq cause) {
    Object& object = *tree_[slot].object;
    const ComponentState state = stateOf(object, index);
    setState(object, index, ComponentState::Destroyed);
    order_.invalidateCallLists();
    changes_.touched(object, index);
    order_.notePlaced(slot);
    storage_.retire(slot, index);
    tracer_.note(slot, note::ComponentEnded{index, false, cause});
    tasks_.endWith({tree_.handle(slot), index}, cause);
    if (state == ComponentState::Initializing || state == ComponentState::Live) {
        caller_.destroy(object, index, cause);
    }
}

} // namespace fw::runtime
