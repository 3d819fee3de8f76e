#include "core/world/tracer.h"

namespace fw::runtime {

void Tracer::switchOff() {
    observer_ = nullptr;
    watchesValues_ = false;
}

void Tracer::enterPhase(const PhaseStart& start) {
    phase_ = start;
    announced_ = false;
}

void Tracer::announce() {
    if (isOn() && !std::exchange(announced_, true)) {
        phase_.seq = next_;
        observer_->phaseBegan(phase_);
    }
}

void Tracer::endFrame(FrameEnd end) {
    if (isOn()) {
        end.seq = next_;
        observer_->frameEnded(end);
    }
}

Seq Tracer::nextSeq() const {
    return next_ + unreportedCalls();
}

Seq Tracer::record(decltype(Record::what) what) {
    if (!isOn()) {
        return noSeq;
    }
    announce();
    reportLoopCalls();
    observer_->record({next_++, phase_.frame, phase_.phase, std::move(what)});
    return next_ - 1;
}

Seq Tracer::runningSeq() const {
    if (!isOn() || !stack_.inCallback()) {
        return noSeq;
    }
    return stack_.innermostSeq().value_or(unreportedCalls() > 0 ? nextSeq() - 1 : lastLoopCall_);
}

void Tracer::beginLoop(Callback callback, CallList due) {
    loop_ = {callback, std::move(due), 0, stack_.loopCallsBegun()};
}

void Tracer::skipLoopCall(CallSite site) {
    const auto next = static_cast<std::size_t>(loop_.next + unreportedCalls());
    if (next < loop_.due->size() && (*loop_.due)[next] == site) {
        reportLoopCalls();
        ++loop_.next;
    }
}

void Tracer::reportLoopCalls() {
    const auto count = static_cast<std::uint32_t>(unreportedCalls());
    if (count == 0) {
        return;
    }
    const CallRun run{next_, phase_.frame, phase_.phase, loop_.callback, phase_.camera, loop_.due, loop_.next, count};
    loop_.next += count;
    loop_.reported = stack_.loopCallsBegun();
    next_ += count;
    lastLoopCall_ = next_ - 1;
    observer_->calls(run);
}

Seq Tracer::call(const Object& object, std::uint16_t index, const Call& call, Seq cause) {
    CallRecord made;
    made.callback = call.callback;
    made.site = {serialOf(ObjectAccess::slot(object)), index, ObjectAccess::header(object, index).type};
    made.enabled = object.isEnabled();
    made.inside = runningSeq();
    made.cause = cause;
    if (call.event != nullptr) {
        made.event = call.event->name;
        made.value = call.event->value;
        made.sender = call.event->sender.generation;
    }
    made.slot = call.slot;
    made.key = call.key;
    made.mouse = call.mouse != nullptr ? std::optional(*call.mouse) : std::nullopt;
    made.other = call.other.generation;
    return record(std::move(made));
}

void Tracer::introduce(Slot slot, const SceneObject* origin, const Prefab* prefab) {
    if (!isOn()) {
        return;
    }
    announce();
    if (slot < causes_.size()) {
        causes_[slot] = {};
    }
    const Node& node = tree_[slot];
    observer_->introduce({node.serial, catalog_.idOf(node.identity), origin,
                          prefab != nullptr ? prefab->name : std::string_view(), node.identity.spawnNumber});
}

Serial Tracer::serialOf(Slot slot) const {
    return tree_[slot].serial;
}

void Tracer::writeTransition(Transition transition, Slot slot, Seq cause) {
    const bool placed = transition == Transition::Created || transition == Transition::Reparented;
    record(TransitionRecord{transition, serialOf(slot), cause, placed ? serialOf(tree_[slot].parent) : noObject});
}

void Tracer::writeNote(Serial object, const decltype(Note::what)& what) {
    if (isOn()) {
        announce();
        observer_->note({nextSeq(), object, what});
    }
}

void Tracer::moved(Slot slot, const Transform& transform) {
    changes_.changed(slot);
    if (watchesValues_) {
        announce();
        observer_->moved(nextSeq(), serialOf(slot), transform);
    }
}

void Tracer::touch(const Object& object, std::uint16_t index) {
    changes_.touched(object, index);
    if (watchesValues_) {
        note(ObjectAccess::slot(object), note::ComponentTouched{&object, index});
    }
}

void Tracer::touchLater(const Object& object, std::uint16_t index) {
    changes_.touched(object, index);
    if (watchesValues_) {
        touched_.push_back({object.handle(), index});
        stack_.interruptLoop();
    }
}

void Tracer::flushTouches() {
    if (touched_.empty()) {
        return;
    }
    for (const ComponentHandle& handle : std::exchange(touched_, {})) {
        const Object* object = tree_.find(handle.object);
        if (object != nullptr && stateOf(*object, handle.index) != ComponentState::Freed) {
            touch(*object, handle.index);
        }
    }
}

} // namespace fw::runtime
