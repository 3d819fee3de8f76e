#include "core/world/states.h"

#include <framewalk/detail/prefetch.h>

namespace fw::runtime {

bool States::intendedFlag(Slot slot) const {
    const Node& node = tree_[slot];
    return node.request != 0 ? requests_[node.request - 1].on : node.own;
}

void States::request(Slot slot, bool on, Seq seq) {
    Node& node = tree_[slot];
    if (node.marked) {
        tracer_.requestEnded(slot, seq, RequestOutcome::Dropped);
        return;
    }
    const Request made{slot, on, seq, stack_.running(), position_.frame};
    if (node.request == 0) {
        requests_.push_back(made);
        node.request = static_cast<std::uint32_t>(requests_.size());
        return;
    }
    const Request earlier = std::exchange(requests_[node.request - 1], made);
    tracer_.requestEnded(slot, earlier.seq, RequestOutcome::Overridden, seq);
    if (earlier.on != on && earlier.frame == made.frame && earlier.requester != made.requester) {
        warnOfOpposite(earlier, made);
    }
}

void States::warnOfOpposite(const Request& earlier, const Request& later) {
    if (!reporter_.hasRecipient()) {
        return;
    }
    const auto who = [&](const Request& made) {
        return made.requester ? catalog_.quote(made.requester.object) : "a request from outside";
    };
    const auto verb = [](const Request& made) { return made.on ? "enable" : "disable"; };
    const ObjectHandle target = tree_.handle(later.slot);
    reporter_.hazard("opposite-requests",
                     who(later) + " asks to " + verb(later) + " " + catalog_.quote(target) + ", which " + who(earlier) +
                         " asked to " + verb(earlier) + " in the same frame: only the last request counts",
                     target, reporter_.attributeToRunningCall(earlier.seq));
}

void States::dropRequest(Slot slot, Seq cause) {
    if (const std::uint32_t place = std::exchange(tree_[slot].request, 0); place != 0) {
        requests_[place - 1].slot = 0;
        tracer_.requestEnded(slot, requests_[place - 1].seq, RequestOutcome::Dropped, cause);
    }
}

void States::reparent(Slot slot, Slot parent, Slot before, const Transform& local, Seq cause) {
    tree_.unlink(slot);
    tree_.link(slot, parent, before);
    order_.notePlaced(slot);
    changes_.changed(slot);
    tracer_.setCause(slot, &Tracer::Causes::reparent, cause);
    if (!tree_[slot].reparented) {
        tree_[slot].reparented = true;
        reparented_.push_back(tree_.handle(slot));
    }
    tree_[slot].object->setTransform(local);
    tracer_.transition(TransitionRole::Reparented, slot, cause);
}

void States::apply() {
    std::size_t waiting = 0;
    for (const Request& made : requests_) {
        Node& node = tree_[made.slot];
        if (node.existence == Existence::Pending) { // The request waits until the object is created.
            requests_[waiting++] = made;
            node.request = static_cast<std::uint32_t>(waiting);
        } else if (made.slot != 0) {
            node.request = 0;
            tracer_.requestEnded(made.slot, made.seq, RequestOutcome::Done);
            if (std::exchange(node.own, made.on) != made.on) {
                tracer_.note(made.slot, note::OwnFlagSet{made.on, made.seq});
                tracer_.setCause(made.slot, &Tracer::Causes::ownChange, made.seq);
                roots_.push_back(made.slot);
            }
        }
    }
    requests_.resize(waiting);
    for (const ObjectHandle handle : reparented_) {
        if (tree_.find(handle) != nullptr) {
            tree_[handle.slot].reparented = false;
            roots_.push_back(handle.slot);
        }
    }
    reparented_.clear();

    order_.sort(roots_);
    const bool collect = tracer_.isOn() || !order_.listeners(Callback::OnEvent).empty();
    for (const Slot root : roots_) {
        propagate(root, collect);
    }
    announceChanges();
    for (const Slot root : roots_) {
        tracer_.setCause(root, &Tracer::Causes::ownChange, noSeq);
    }
    roots_.clear();
}

void States::propagate(Slot root, bool collect) {
    order_.invalidateCallLists();
    changes_.changed(root);
    // The scene order tells which objects the links will most likely lead to.
    constexpr std::size_t lead = 48;
    const std::span<const Slot> slots = order_.slots();
    std::size_t rank = order_.rank(root);
    for (Slot slot = root; slot != 0; ++rank) {
        if (rank + 2 * lead < slots.size()) {
            detail::prefetch(&tree_[slots[rank + 2 * lead]]);
            detail::prefetchForWriting(tree_[slots[rank + lead]].object);
        }
        Node& node = tree_[slot];
        const bool combined = node.own && tree_[node.parent].combined;
        if (combined == node.combined) {
            slot = tree_.afterSubtree(slot, root);
            continue;
        }
        node.combined = combined;
        setFlag(*node.object, detail::EnabledFlag, combined && !node.marked);
        if (collect) {
            // After a `setParent` in `init` a child may come before its parent, and then flip back.
            node.flipped = !node.flipped;
            changed_.push_back(slot);
            const Seq own = tracer_.cause(slot, &Tracer::Causes::ownChange);
            const Seq inherited = slot == root ? tracer_.cause(slot, &Tracer::Causes::reparent)
                                               : tracer_.cause(node.parent, &Tracer::Causes::change);
            tracer_.setCause(slot, &Tracer::Causes::change, own != noSeq ? own : inherited);
        }
        slot = tree_.following(slot, root);
    }
}

void States::announceChanges() {
    order_.sort(changed_);
    for (const Slot slot : changed_) {
        Node& node = tree_[slot];
        if (!node.flipped) {
            continue;
        }
        node.flipped = false;
        if (node.marked) {
            tracer_.note(slot, note::CombinedSet{node.combined});
            continue;
        }
        tracer_.transition(node.combined ? TransitionRole::Enabled : TransitionRole::Disabled, slot,
                           tracer_.cause(slot, &Tracer::Causes::change));
        if (handles(*node.object, Callback::OnEvent)) {
            events_.queueStateEvent(slot);
        }
    }
    changed_.clear();
}

// An enabled object would go off only below a request to disable, or below a move under a parent that is off.
void States::hideAboutToBeDisabled() {
    for (const Request& made : requests_) {
        if (!made.on && tree_[made.slot].existence == Existence::Alive) {
            hideSubtree(made.slot);
        }
    }
    for (const ObjectHandle handle : reparented_) {
        if (tree_.find(handle) == nullptr || tree_[tree_[handle.slot].parent].combined) {
            continue;
        }
        Slot above = tree_[handle.slot].parent;
        while (above != topLevel && intendedFlag(above)) {
            above = tree_[above].parent;
        }
        if (above != topLevel) {
            hideSubtree(handle.slot);
        }
    }
    order_.invalidateCallLists(hidden_.size());
}

void States::hideSubtree(Slot root) {
    for (Slot slot = root; slot != 0;) {
        Object& object = *tree_[slot].object;
        if (hasFlag(object, detail::HiddenFlag)) {
            slot = tree_.afterSubtree(slot, root);
            continue;
        }
        setFlag(object, detail::HiddenFlag, true);
        hidden_.push_back(&object);
        slot = tree_.following(slot, root);
    }
}

void States::noteHidden() {
    for (const Object* object : hidden_) {
        if (object->isEnabled()) {
            tracer_.note(ObjectAccess::slot(*object), note::CallSkipped{idOf(Callback::Draw), hiddenReason});
        }
    }
}

void States::revealHidden() {
    for (Object* object : hidden_) {
        setFlag(*object, detail::HiddenFlag, false);
    }
    order_.invalidateCallLists(hidden_.size());
    hidden_.clear();
}

} // namespace fw::runtime
