#include "core/world/tasks.h"

#include <algorithm>
#include <cmath>

namespace fw::runtime {
namespace {

/// Neither 1/60 nor a recorded `dt` is exact, so a wait would otherwise often last a frame too long.
constexpr std::chrono::microseconds waitTolerance(1);
// No run gets this far, and the sums stay within 64 bits.
constexpr double longestWaitSeconds = 1e9;
constexpr FrameNumber longestWaitFrames = FrameNumber{1} << 60U;

} // namespace

void Tasks::wait(TaskRunner& runner, TaskId task, WaitLength length) {
    const ComponentHandle owner = stack_.running();
    const Object* object = tree_.find(owner.object);
    if (object == nullptr) {
        return;
    }
    Wait wait{&runner, owner.object.slot, position_.frame, 1, {}};
    if (const auto* frames = std::get_if<FrameNumber>(&length)) {
        wait.framesLeft = std::clamp<FrameNumber>(*frames, 1, longestWaitFrames);
    } else if (const double seconds = std::get<1>(length).count(); seconds > 0) {
        wait.timeLeft =
            std::chrono::nanoseconds(std::llround(std::min(seconds, longestWaitSeconds) * 1e9)) - waitTolerance;
    }
    const Key key{owner.object.generation, owner.index, task};
    wait.request = tracer_.isOn() ? record(key, wait, length) : noSeq;
    const auto entry = waits_.insert_or_assign(key, wait).first;
    if (stateOf(*object, owner.index) > ComponentState::Live) {
        drop(entry, noSeq);
    }
}

Seq Tasks::record(const Key& key, const Wait& wait, WaitLength length) {
    const double regularFrames =
        std::ceil(std::chrono::duration<double>(wait.timeLeft).count() * static_cast<double>(clock_.frameRate()));
    RequestRecord request = tracer_.draftRequest(waitRequest, key.object);
    request.component = key.component;
    request.due = {wait.madeIn + std::max(wait.framesLeft, static_cast<FrameNumber>(regularFrames)),
                   idOf(Phase::Update)};
    if (const auto* seconds = std::get_if<1>(&length)) {
        request.value = seconds->count();
    } else {
        request.frames = static_cast<int>(std::min<FrameNumber>(wait.framesLeft, std::numeric_limits<int>::max()));
    }
    return tracer_.record(std::move(request));
}

Tasks::Waits::iterator Tasks::drop(Waits::iterator entry, Seq cause) {
    tracer_.requestEnded(entry->second.slot, entry->second.request, RequestOutcome::Dropped, cause);
    noteStandstill(entry->first, false);
    return waits_.erase(entry);
}

void Tasks::endWith(ComponentHandle component, Seq cause) {
    const Serial object = component.object.generation;
    for (auto entry = waits_.lower_bound({object, component.index});
         entry != waits_.end() && entry->first.object == object && entry->first.component == component.index;) {
        entry = drop(entry, cause);
    }
}

void Tasks::endWith(ObjectHandle object, Seq cause) {
    for (auto entry = waits_.lower_bound({object.generation});
         entry != waits_.end() && entry->first.object == object.generation;) {
        entry = drop(entry, cause);
    }
}

void Tasks::noteStandstill(const Key& key, bool standsStill) {
    const std::pair owner(key.object, key.component);
    if (tracer_.isOn() && (standsStill ? standingStill_.insert(owner).second : standingStill_.erase(owner) > 0)) {
        tracer_.writeNote(key.object,
                          note::Suspended{taskCallback, standsStillReason, noSeq, !standsStill, key.component});
    }
}

void Tasks::beginUpdate() {
    for (auto entry = waits_.begin(); entry != waits_.end();) {
        auto& [key, wait] = *entry;
        const Node& node = tree_[wait.slot];
        if (stateOf(*node.object, key.component) > ComponentState::Live) {
            entry = drop(entry, noSeq);
            continue;
        }
        noteStandstill(key, !node.combined);
        if (node.object->isEnabled() && wait.madeIn < position_.frame) {
            wait.timeLeft -= std::min(wait.timeLeft, clock_.frameLength());
            if (--wait.framesLeft <= 0 && wait.timeLeft.count() <= 0) {
                due_.emplace_back(order_.turnOf(wait.slot, key.component), key);
            }
        }
        ++entry;
    }
    std::ranges::sort(due_, std::greater{});
}

bool Tasks::resumeNext(CallBudget& budget) {
    const auto entry = waits_.find(due_.back().second);
    if (entry != waits_.end() && budget == CallBudget::None) {
        return false;
    }
    due_.pop_back();
    if (entry == waits_.end()) { // An earlier call of this phase has ended its component.
        return true;
    }
    const Key key = entry->first;
    const Wait wait = entry->second;
    Object& object = *tree_[wait.slot].object;
    if (stateOf(object, key.component) != ComponentState::Live) {
        drop(entry, noSeq);
        return true;
    }
    budget = budget == CallBudget::One ? CallBudget::None : budget;
    waits_.erase(entry);
    tracer_.requestEnded(wait.slot, wait.request, RequestOutcome::Done);
    caller_.runTask(object, key.component, wait.request, [&] {
        wait.runner->resumeTask({tree_.handle(wait.slot), key.component}, key.task);
    });
    return true;
}

} // namespace fw::runtime
