#include "core/world/frame.h"

namespace fw::runtime {

// The frame, in order. As a phase begins, it decides which objects it visits.
void Frame::beginWork() {
    // clang-format off
    switch (position_.phase) {
    case Phase::Load:        break; // The objects were created with the world.
    case Phase::Between:     break;
    case Phase::Spawn:       return scenes_.isRequested() ? scenes_.begin() : spawner_.beginPhase();
    case Phase::State:       return states_.apply();
    case Phase::Events:      return events_.beginPhase();
    case Phase::BeginStep:   return loop_.begin(Callback::BeginStep);
    case Phase::Alarm:       return alarms_.beginPhase();
    case Phase::Key:         return devices_.beginPhase(Callback::OnKey);
    case Phase::KeyPress:    return devices_.beginPhase(Callback::OnKeyPress);
    case Phase::KeyRelease:  return devices_.beginPhase(Callback::OnKeyRelease);
    case Phase::Mouse:       return devices_.beginPhase(Callback::OnMouse);
    case Phase::FixedUpdate: return loop_.begin(Callback::FixedUpdate, static_cast<float>(clock_.fixedSeconds()));
    case Phase::Physics:     break; // Systems do the work of this and the other empty ones.
    case Phase::Update:      tasks_.beginUpdate();
                             return loop_.begin(Callback::Update, static_cast<float>(clock_.frameSeconds()));
    case Phase::Motion:      break;
    case Phase::Outside:     break;
    case Phase::Collision:   break;
    case Phase::EndStep:     return loop_.begin(Callback::EndStep);
    case Phase::Delete:      return remover_.beginDelete();
    case Phase::Draw:        return loop_.begin(Callback::Draw);
    }
    // clang-format on
}

/// The calls of a phase that does not use the `CallLoop`.
std::optional<Delivery> Frame::nextDelivery() {
    switch (position_.phase) {
    case Phase::Between:
        return input_.nextDelivery();
    case Phase::Load:
    case Phase::Spawn:
        return scenes_.isUnderWay() ? nextInSceneChange() : spawner_.nextInit();
    case Phase::Events:
        return events_.nextDelivery();
    case Phase::Alarm:
        return alarms_.nextDelivery();
    case Phase::Key:
    case Phase::KeyPress:
    case Phase::KeyRelease:
    case Phase::Mouse:
        return devices_.nextDelivery();
    case Phase::Physics:
    case Phase::Motion:
    case Phase::Outside:
    case Phase::Collision:
        for (System* system : systems_) {
            if (auto delivery = system->nextDelivery(position_.phase)) {
                return delivery;
            }
        }
        return std::nullopt;
    case Phase::Delete:
        return remover_.nextDestroy();
    default:
        return std::nullopt;
    }
}

std::optional<Delivery> Frame::nextInSceneChange() {
    if (auto delivery = remover_.nextDestroy()) {
        return delivery;
    }
    scenes_.finish();
    tellSystems(Phase::Spawn);
    return spawner_.nextInit();
}

/// Moves on to the next phase. False at the end of the frame.
bool Frame::leavePhase() {
    const bool moreFixedSteps = round_ + 1 < clock_.fixedSteps();
    if (position_.phase == Phase::Draw) {
        drawing_.endPass();
    }
    if (position_.phase == Phase::Load || reporter_.stopped()) {
        return false;
    }
    if (position_.phase == Phase::Draw) {
        return static_cast<std::size_t>(++round_) < drawing_.passes().size();
    }
    if (position_.phase == Phase::Between) {
        beginTime();
    }
    if (position_.phase == Phase::Physics) {
        round_ = moreFixedSteps ? round_ + 1 : 0;
        position_.phase = moreFixedSteps ? Phase::FixedUpdate : Phase::Update;
    } else if (position_.phase == Phase::Mouse && clock_.fixedSteps() == 0) {
        position_.phase = Phase::Update;
    } else {
        position_.phase = static_cast<Phase>(static_cast<int>(position_.phase) + 1);
    }
    return true;
}

void Frame::advance(Stop stop) {
    if (position_.advancing || stack_.inCallback() || reporter_.stopped()) {
        return;
    }
    position_.advancing = true;
    tracer_.flushTouches();
    CallBudget budget = stop == Stop::AfterCall ? CallBudget::One : CallBudget::Any;
    for (bool going = true; going;) {
        if (!std::exchange(position_.phaseBegun, true)) {
            beginPhase();
        }
        if (!work(budget)) {
            break;
        }
        for (System* system : systems_) {
            system->endPhase();
        }
        tracer_.flushTouches();
        position_.phaseBegun = false;
        const Phase ended = position_.phase;
        going = leavePhase();
        if (!going) {
            endFrame();
        }
        going = going && (stop != Stop::AfterPhase || position_.phase == ended);
    }
    position_.advancing = false;
}

void Frame::beginPhase() {
    const bool laterPass = position_.phase == Phase::Draw && round_ > 0;
    if (!laterPass) {
        remover_.applyMarks();
    }
    if (position_.phase == Phase::Draw) {
        if (!laterPass) {
            drawing_.beginPhase();
        }
        drawing_.beginPass(static_cast<std::size_t>(round_));
    }
    // The tracer entered `load` and `between` earlier, for requests from outside.
    if (position_.phase > Phase::Between) {
        tracer_.enterPhase({position_.frame, idOf(position_.phase), drawing_.camera().generation});
    }
    tracer_.announce();
    if (position_.phase == Phase::Draw && !laterPass) {
        states_.noteHidden();
    }
    beginWork();
    if (!laterPass) {
        tellSystems(scenes_.isUnderWay() ? Phase::Delete : position_.phase);
    }
    reporter_.pollStop();
}

void Frame::tellSystems(Phase begun) {
    for (System* system : systems_) {
        system->beginPhase(begun);
    }
}

/// False if it paused before a call.
bool Frame::work(CallBudget& budget) {
    while (tasks_.hasDue() && !reporter_.stopped()) {
        if (!loop_.resumeThrough(tasks_.nextTurn(), budget) || (!reporter_.stopped() && !tasks_.resumeNext(budget))) {
            return false;
        }
    }
    if (!loop_.resume(budget)) {
        return false;
    }
    while (!reporter_.stopped()) {
        if (!delivery_) {
            delivery_ = nextDelivery();
            nextComponent_ = 0;
        }
        if (!delivery_) {
            break;
        }
        if (!caller_.deliver(*delivery_, nextComponent_, budget)) {
            return false;
        }
        delivery_.reset();
    }
    return true;
}

void Frame::beginTime() {
    if (scenes_.isRequested()) {
        scenes_.adoptRates();
    }
    clock_.beginFrame();
    if (clock_.droppedSteps() > 0 && reporter_.hasRecipient()) {
        reporter_.hazard("fixed-steps-dropped",
                         "the frame is long enough for " + std::to_string(clock_.fixedSteps() + clock_.droppedSteps()) +
                             " fixed steps; those past maxFixedSteps (" + std::to_string(clock_.fixedSteps()) +
                             ") are dropped",
                         {}, {Reporter::theWorld});
    }
}

void Frame::endFrame() {
    for (System* system : systems_) {
        system->endFrame();
    }
    states_.revealHidden();
    remover_.applyMarks();
    devices_.endFrame();
    storage_.endFrame();
    tracer_.endFrame(
        {position_.frame, clock_.frameSeconds(), clock_.fixedSteps(), clock_.droppedSteps(), reporter_.stopped()});
    ++position_.frame;
    position_.phase = Phase::Between;
    round_ = 0;
    tracer_.enterPhase({position_.frame, idOf(position_.phase)});
}

} // namespace fw::runtime
