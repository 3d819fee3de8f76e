#include "core/world/runtime.h"

#include <algorithm>

namespace fw::runtime {

Inbox::Inbox(Runtime& runtime, Recording recording) : runtime_(runtime), recording_(std::move(recording)) {
    if (!std::ranges::is_sorted(recording_, {}, &RecordedInput::frame)) {
        std::ranges::stable_sort(recording_, {}, &RecordedInput::frame);
    }
}

std::optional<Delivery> Inbox::nextDelivery() {
    do {
        if (auto delivery = runtime_.remover.nextDestroy()) {
            return delivery;
        }
    } while (!runtime_.reporter.stopped() && applyNext());
    return std::nullopt;
}

bool Inbox::applyNext() {
    if (!deferred_.empty()) {
        deferred_.front()();
        deferred_.pop_front();
    } else if (nextRecorded_ < recording_.size() && recording_[nextRecorded_].frame <= runtime_.frame.number()) {
        apply(recording_[nextRecorded_++].input);
    } else if (!queued_.empty()) {
        apply(queued_.front());
        queued_.pop_front();
    } else {
        return false;
    }
    return true;
}

void Inbox::apply(const Input& input) {
    if (const auto* action = std::get_if<Action>(&input)) {
        runtime_.stage.perform(*action, {}, {});
    } else if (const auto* key = std::get_if<KeyInput>(&input)) {
        runtime_.devices.apply(*key);
    } else if (const auto* mouse = std::get_if<MouseInput>(&input)) {
        runtime_.devices.apply(*mouse);
    } else {
        runtime_.clock.setNextLength(std::get<std::chrono::nanoseconds>(input));
    }
}

} // namespace fw::runtime
