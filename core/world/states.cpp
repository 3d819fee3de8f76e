#include "core/world/runtime.h"

namespace fw::runtime {

bool States::intendedFlag(Slot slot) const {
    const Node& node = runtime_.tree[slot];
    return node.request != 0 ? requests_[node.request - 1].on : node.own;
}

void States::request(Slot slot, bool on, Seq seq) {
    Node& node = runtime_.tree[slot];
    if (node.marked) {
        return;
    }
    const Request made{slot, on, seq, runtime_.caller.running(), runtime_.frame.number()};
    if (node.request == 0) {
        requests_.push_back(made);
        node.request = static_cast<std::uint32_t>(requests_.size());
        return;
    }
    const Request earlier = std::exchange(requests_[node.request - 1], made);
    if (earlier.on != on && earlier.frame == made.frame && earlier.asker != made.asker) {
        warnOfOpposite(earlier, made);
    }
}

void States::warnOfOpposite(const Request& earlier, const Request& later) {
    Reporter& reporter = runtime_.reporter;
    if (!reporter.hasListeners()) {
        return;
    }
    const auto who = [&](const Request& made) {
        return made.asker ? reporter.quotedId(made.asker.object) : "a request from outside";
    };
    const auto verb = [](const Request& made) { return made.on ? "enable" : "disable"; };
    const ObjectHandle target = runtime_.tree.handle(later.slot);
    reporter.hazard("opposite-requests",
                    who(later) + " asks to " + verb(later) + " " + reporter.quotedId(target) + ", which " +
                        who(earlier) + " asked to " + verb(earlier) +
                        " in the same frame: only the last request counts",
                    target, reporter.blameRunningCall(earlier.seq));
}

void States::dropRequest(Slot slot) {
    if (const std::uint32_t place = std::exchange(runtime_.tree[slot].request, 0); place != 0) {
        requests_[place - 1].slot = 0;
    }
}

void States::noteReparented(Slot slot, Seq cause) {
    runtime_.tracer.setCause(slot, &Tracer::Causes::reparent, cause);
    if (!runtime_.tree[slot].reparented) {
        runtime_.tree[slot].reparented = true;
        reparented_.push_back(runtime_.tree.handle(slot));
    }
}

void States::apply() {
    Tree& tree = runtime_.tree;
    Tracer& tracer = runtime_.tracer;
    std::size_t waiting = 0;
    for (const Request& made : requests_) {
        Node& node = tree[made.slot];
        if (node.existence ==
            Existence::Pending) { // It was spawned in this frame's `spawn`, so is created in the next.
            requests_[waiting++] = made;
            node.request = static_cast<std::uint32_t>(waiting);
        } else if (made.slot != 0) {
            node.request = 0;
            tracer.note(made.slot, note::OwnFlagSet{made.on, made.seq});
            if (std::exchange(node.own, made.on) != made.on) {
                tracer.setCause(made.slot, &Tracer::Causes::ownChange, made.seq);
                roots_.push_back(made.slot);
            }
        }
    }
    requests_.resize(waiting);
    for (const ObjectHandle handle : reparented_) {
        if (tree.find(handle) != nullptr) {
            tree[handle.slot].reparented = false;
            roots_.push_back(handle.slot);
        }
    }
    reparented_.clear();

    runtime_.order.sort(roots_);
    const bool collect = tracer.isOn() || !runtime_.order.listeners(Callback::OnEvent).empty();
    for (const Slot root : roots_) {
        propagate(root, collect);
    }
    announceChanges();
    for (const Slot root : roots_) {
        tracer.setCause(root, &Tracer::Causes::ownChange, noSeq);
    }
    roots_.clear();
}

void States::propagate(Slot root, bool collect) {
    Tree& tree = runtime_.tree;
    Tracer& tracer = runtime_.tracer;
    ++runtime_.castVersion;
    runtime_.changes.changed(root);
    for (Slot slot = root; slot != 0;) {
        Node& node = tree[slot];
        const bool combined = node.own && tree[node.parent].combined;
        if (combined == node.combined) {
            slot = tree.afterSubtree(slot, root);
            continue;
        }
        node.combined = combined;
        setFlag(*node.object, detail::EnabledFlag, combined && !node.marked);
        if (collect) {
            // After a `setParent` in `init` a child may come before its parent, and then flip back.
            node.flipped = !node.flipped;
            changed_.push_back(slot);
            const Seq own = tracer.cause(slot, &Tracer::Causes::ownChange);
            const Seq inherited = slot == root ? tracer.cause(slot, &Tracer::Causes::reparent)
                                               : tracer.cause(node.parent, &Tracer::Causes::change);
            tracer.setCause(slot, &Tracer::Causes::change, own != noSeq ? own : inherited);
        }
        slot = tree.following(slot, root);
    }
}

void States::announceChanges() {
    runtime_.order.sort(changed_);
    for (const Slot slot : changed_) {
        Node& node = runtime_.tree[slot];
        if (!node.flipped) {
            continue;
        }
        node.flipped = false;
        if (node.marked) {
            runtime_.tracer.note(slot, note::CombinedSet{node.combined});
            continue;
        }
        runtime_.tracer.transition(node.combined ? Transition::Enabled : Transition::Disabled, slot,
                                   runtime_.tracer.cause(slot, &Tracer::Causes::change));
        if (handles(*node.object, Callback::OnEvent)) {
            runtime_.mailbox.oweStateEvent(slot);
        }
    }
    changed_.clear();
}

// An enabled object would go off only below a request to disable, or below a move under a parent that is off.
void States::hideAboutToBeDisabled() {
    const Tree& tree = runtime_.tree;
    for (const Request& made : requests_) {
        if (!made.on && tree[made.slot].existence == Existence::Alive) {
            hideSubtree(made.slot);
        }
    }
    for (const ObjectHandle handle : reparented_) {
        if (tree.find(handle) == nullptr || tree[tree[handle.slot].parent].combined) {
            continue;
        }
        Slot above = tree[handle.slot].parent;
        while (above != topLevel && intendedFlag(above)) {
            above = tree[above].parent;
        }
        if (above != topLevel) {
            hideSubtree(handle.slot);
        }
    }
    runtime_.castVersion += hidden_.size();
}

void States::hideSubtree(Slot root) {
    for (Slot slot = root; slot != 0;) {
        Object& object = *runtime_.tree[slot].object;
        if (hasFlag(object, detail::HiddenFlag)) {
            slot = runtime_.tree.afterSubtree(slot, root);
            continue;
        }
        setFlag(object, detail::HiddenFlag, true);
        hidden_.push_back(&object);
        slot = runtime_.tree.following(slot, root);
    }
}

void States::noteHidden() {
    for (const Object* object : hidden_) {
        if (object->isEnabled()) {
            runtime_.tracer.note(ObjectAccess::slot(*object), note::Hidden{});
        }
    }
}

void States::revealHidden() {
    for (Object* object : hidden_) {
        setFlag(*object, detail::HiddenFlag, false);
    }
    runtime_.castVersion += hidden_.size();
    hidden_.clear();
}

} // namespace fw::runtime
