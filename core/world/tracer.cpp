#include "core/world/runtime.h"

namespace fw::runtime {

Tracer::Tracer(Runtime& runtime, Observer* observer)
    : runtime_(runtime), observer_(observer), watchesValues_(observer != nullptr && observer->watchesValues()) {}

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
    return next_ + runtime_.sweep.unreportedCalls();
}

Seq Tracer::record(decltype(Record::what) what) {
    if (!isOn()) {
        return noSeq;
    }
    announce();
    runtime_.sweep.report();
    observer_->record({next_++, phase_.frame, phase_.phase, std::move(what)});
    return next_ - 1;
}

void Tracer::calls(CallRun run) {
    run.seq = next_;
    run.frame = phase_.frame;
    run.phase = phase_.phase;
    run.camera = phase_.camera;
    next_ += run.count;
    observer_->calls(run);
}

Seq Tracer::call(const Object& object, std::uint16_t index, const Call& call, Seq cause) {
    CallRecord made;
    made.callback = call.callback;
    made.site = {serialOf(ObjectAccess::slot(object)), index, ObjectAccess::header(object, index).type};
    made.enabled = object.isEnabled();
    made.inside = runtime_.caller.runningSeq();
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
    const Node& node = runtime_.tree[slot];
    observer_->introduce({node.serial, runtime_.catalog.idOf(node.identity), origin,
                          prefab != nullptr ? prefab->name : std::string_view(), node.identity.spawnNumber});
}

Serial Tracer::serialOf(Slot slot) const {
    return runtime_.tree[slot].serial;
}

void Tracer::writeTransition(Transition transition, Slot slot, Seq cause) {
    const bool placed = transition == Transition::Created || transition == Transition::Reparented;
    record(
        TransitionRecord{transition, serialOf(slot), cause, placed ? serialOf(runtime_.tree[slot].parent) : noObject});
}

void Tracer::writeNote(Serial object, const decltype(Note::what)& what) {
    if (isOn()) {
        announce();
        observer_->note({nextSeq(), object, what});
    }
}

void Tracer::moved(Slot slot, const Transform& transform) {
    if (watchesValues_) {
        announce();
        observer_->moved(nextSeq(), serialOf(slot), transform);
    }
}

void Tracer::touch(const Object& object, std::uint16_t index) {
    runtime_.changes.touched(object, index);
    if (watchesValues_) {
        note(ObjectAccess::slot(object), note::ComponentTouched{&object, index});
    }
}

void Tracer::touchLater(const Object& object, std::uint16_t index) {
    runtime_.changes.touched(object, index);
    if (watchesValues_) {
        touched_.push_back({object.handle(), index});
        runtime_.sweep.interrupt();
    }
}

void Tracer::flushTouches() {
    if (touched_.empty()) {
        return;
    }
    for (const ComponentHandle& handle : std::exchange(touched_, {})) {
        const Object* object = runtime_.tree.find(handle.object);
        if (object != nullptr && stateOf(*object, handle.index) != ComponentState::Freed) {
            touch(*object, handle.index);
        }
    }
}

} // namespace fw::runtime
