#include "core/world/runtime.h"

namespace fw::runtime {

// The frame, in order. What a phase does as it begins fixes its cast.
void Frame::beginWork() {
    Runtime& it = runtime_;
    // clang-format off
    switch (phase_) {
    case Phase::Load:        break; // The objects were created with the world.
    case Phase::Between:     break;
    case Phase::Spawn:       return it.spawner.beginPhase();
    case Phase::State:       return it.states.apply();
    case Phase::Events:      return it.mailbox.beginPhase();
    case Phase::BeginStep:   return it.sweep.begin(Callback::BeginStep);
    case Phase::Alarm:       return it.alarms.beginPhase();
    case Phase::Key:         return it.devices.beginPhase(Callback::OnKey);
    case Phase::KeyPress:    return it.devices.beginPhase(Callback::OnKeyPress);
    case Phase::KeyRelease:  return it.devices.beginPhase(Callback::OnKeyRelease);
    case Phase::Mouse:       return it.devices.beginPhase(Callback::OnMouse);
    case Phase::FixedUpdate: return it.sweep.begin(Callback::FixedUpdate, static_cast<float>(it.clock.fixedSeconds()));
    case Phase::Physics:     break; // This and the other idle ones here belong to systems.
    case Phase::Update:      return it.sweep.begin(Callback::Update, static_cast<float>(it.clock.frameSeconds()));
    case Phase::Motion:      break;
    case Phase::Outside:     break;
    case Phase::Collision:   break;
    case Phase::EndStep:     return it.sweep.begin(Callback::EndStep);
    case Phase::Delete:      return it.remover.beginDelete();
    case Phase::Draw:        return it.sweep.begin(Callback::Draw);
    }
    // clang-format on
}

/// The calls of a phase that is not a sweep.
std::optional<Delivery> Frame::nextDelivery() {
    switch (phase_) {
    case Phase::Between:
        return runtime_.inbox.nextDelivery();
    case Phase::Load:
    case Phase::Spawn:
        return runtime_.spawner.nextInit();
    case Phase::Events:
        return runtime_.mailbox.nextDelivery();
    case Phase::Alarm:
        return runtime_.alarms.nextDelivery();
    case Phase::Key:
    case Phase::KeyPress:
    case Phase::KeyRelease:
    case Phase::Mouse:
        return runtime_.devices.nextDelivery();
    case Phase::Physics:
    case Phase::Motion:
    case Phase::Outside:
    case Phase::Collision:
        for (const auto& system : runtime_.systems) {
            if (auto delivery = system->nextDelivery(phase_)) {
                return delivery;
            }
        }
        return std::nullopt;
    case Phase::Delete:
        return runtime_.remover.nextDestroy();
    default:
        return std::nullopt;
    }
}

/// Moves on to the next phase. False at the end of the frame.
bool Frame::leavePhase() {
    const bool moreFixedSteps = round_ + 1 < runtime_.clock.fixedSteps();
    if (phase_ == Phase::Draw) {
        runtime_.drawing.endPass();
    }
    if (phase_ == Phase::Load || runtime_.reporter.stopped()) {
        return false;
    }
    if (phase_ == Phase::Draw) {
        return static_cast<std::size_t>(++round_) < runtime_.drawing.passes().size();
    }
    if (phase_ == Phase::Between) {
        beginTime();
    }
    if (phase_ == Phase::Physics) {
        round_ = moreFixedSteps ? round_ + 1 : 0;
        phase_ = moreFixedSteps ? Phase::FixedUpdate : Phase::Update;
    } else if (phase_ == Phase::Mouse && runtime_.clock.fixedSteps() == 0) {
        phase_ = Phase::Update;
    } else {
        phase_ = static_cast<Phase>(static_cast<int>(phase_) + 1);
    }
    return true;
}

void Frame::advance(Stop stop) {
    if (advancing_ || runtime_.caller.inCallback() || runtime_.reporter.stopped()) {
        return;
    }
    advancing_ = true;
    runtime_.tracer.flushTouches();
    Allowance allowance = stop == Stop::AfterCall ? Allowance::One : Allowance::Any;
    for (bool going = true; going;) {
        if (!std::exchange(begun_, true)) {
            beginPhase();
        }
        if (!work(allowance)) {
            break;
        }
        for (const auto& system : runtime_.systems) {
            system->endPhase();
        }
        runtime_.tracer.flushTouches();
        begun_ = false;
        const Phase ended = phase_;
        going = leavePhase();
        if (!going) {
            endFrame();
        }
        going = going && (stop != Stop::AfterPhase || phase_ == ended);
    }
    advancing_ = false;
}

void Frame::beginPhase() {
    const bool laterPass = phase_ == Phase::Draw && round_ > 0;
    if (!laterPass) {
        runtime_.remover.applyMarks();
    }
    if (phase_ == Phase::Draw) {
        if (!laterPass) {
            runtime_.drawing.fixCast();
        }
        runtime_.drawing.beginPass(static_cast<std::size_t>(round_));
    }
    if (phase_ > Phase::Between) { // Those two were entered before they began.
        runtime_.tracer.enterPhase({number_, phase_, round_, runtime_.drawing.camera().generation});
    }
    runtime_.tracer.announce();
    if (phase_ == Phase::Draw && !laterPass) {
        runtime_.states.noteHidden();
    }
    beginWork();
    if (const auto isSilenced = runtime_.tracer.silencer(number_, phase_)) {
        runtime_.caller.silence(isSilenced);
    }
    for (const auto& system : runtime_.systems) {
        if (!laterPass) {
            system->beginPhase(phase_);
        }
    }
    runtime_.stage.pollStop();
}

/// False if it paused before a call.
bool Frame::work(Allowance& allowance) {
    if (!runtime_.sweep.resume(allowance)) {
        return false;
    }
    while (!runtime_.reporter.stopped()) {
        if (!delivery_) {
            delivery_ = nextDelivery();
            nextComponent_ = 0;
        }
        if (!delivery_) {
            break;
        }
        if (!runtime_.caller.deliver(*delivery_, nextComponent_, allowance)) {
            return false;
        }
        delivery_.reset();
    }
    return true;
}

void Frame::beginTime() {
    Clock& clock = runtime_.clock;
    clock.beginFrame();
    if (clock.droppedSteps() > 0 && runtime_.reporter.hasListeners()) {
        runtime_.reporter.hazard(
            "fixed-steps-dropped",
            "the frame is long enough for " + std::to_string(clock.fixedSteps() + clock.droppedSteps()) +
                " fixed steps; those past maxFixedSteps (" + std::to_string(clock.fixedSteps()) + ") are dropped",
            {}, {Reporter::theWorld});
    }
}

void Frame::endFrame() {
    Runtime& it = runtime_;
    it.states.revealHidden();
    it.remover.applyMarks();
    it.devices.endFrame();
    it.storage.endFrame();
    it.tracer.endFrame({number_, it.clock.frameSeconds(), it.clock.fixedSteps(), it.clock.droppedSteps()});
    ++number_;
    phase_ = Phase::Between;
    round_ = 0;
    it.tracer.enterPhase({number_, phase_});
}

void Frame::finishDeleteNow() {
    Allowance allowance = Allowance::Any;
    while (const auto delivery = runtime_.remover.nextDestroy()) {
        std::uint32_t next = 0;
        runtime_.caller.deliver(*delivery, next, allowance);
    }
}

bool Frame::isPausedInside() const {
    return !advancing_ && !runtime_.caller.inCallback() && (begun_ || phase_ != Phase::Between);
}

} // namespace fw::runtime
