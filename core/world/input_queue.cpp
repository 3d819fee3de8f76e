#include "core/world/input_queue.h"

#include <algorithm>

namespace fw::runtime {

InputQueue::InputQueue(Recording recording, const FramePosition& position, Clock& clock, const Reporter& reporter,
                       Devices& devices, Remover& remover, Requests& requests)
    : position_(position), clock_(clock), reporter_(reporter), devices_(devices), remover_(remover),
      requests_(requests), recording_(std::move(recording)) {
    if (!std::ranges::is_sorted(recording_, {}, &RecordedInput::frame)) {
        std::ranges::stable_sort(recording_, {}, &RecordedInput::frame);
    }
}

std::optional<Delivery> InputQueue::nextDelivery() {
    do {
        if (auto delivery = remover_.nextDestroy()) {
            return delivery;
        }
    } while (!reporter_.stopped() && applyNext());
    return std::nullopt;
}

bool InputQueue::applyNext() {
    if (requests_.makeNextDeferred()) {
        return true;
    }
    if (nextRecorded_ < recording_.size() && recording_[nextRecorded_].frame <= position_.frame) {
        apply(recording_[nextRecorded_++].input);
    } else if (!queued_.empty()) {
        apply(queued_.front());
        queued_.pop_front();
    } else {
        return false;
    }
    return true;
}

void InputQueue::apply(const Input& input) {
    if (const auto* action = std::get_if<Action>(&input)) {
        requests_.perform(*action, {}, {});
    } else if (const auto* key = std::get_if<KeyInput>(&input)) {
        devices_.apply(*key);
    } else if (const auto* mouse = std::get_if<MouseInput>(&input)) {
        devices_.apply(*mouse);
    } else {
        clock_.setNextLength(std::get<std::chrono::nanoseconds>(input));
    }
}

} // namespace fw::runtime
