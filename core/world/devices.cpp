#include "core/world/devices.h"

#include <algorithm>

namespace fw::runtime {

void Devices::apply(const KeyInput& input) {
    if (input.down == isHeld(input.key)) {
        return;
    }
    (input.down ? pressed_ : released_).push_back(input.key);
    if (input.down) {
        held_.push_back(input.key);
    } else {
        std::erase(held_, input.key);
    }
}

void Devices::apply(const MouseInput& input) {
    if (std::exchange(buttons_.at(static_cast<std::size_t>(input.button)), input.down) != input.down) {
        clicks_.push_back(input);
    }
}

void Devices::endFrame() {
    pressed_.clear();
    released_.clear();
    clicks_.clear();
}

bool Devices::isHeld(std::string_view key) const {
    return std::ranges::find(held_, key) != held_.end();
}

void Devices::beginPhase(Callback callback) {
    callback_ = callback;
    keys_ = callback == Callback::OnKey ? held_ : callback == Callback::OnKeyPress ? pressed_ : released_;
    inputCount_ = callback == Callback::OnMouse ? clicks_.size() : keys_.size();
    listeners_ = order_.listeners(callback);
    nextInput_ = 0;
}

std::optional<Delivery> Devices::nextDelivery() {
    while (inputCount_ > 0 && !listeners_.empty()) {
        const detail::ListEntry& entry = listeners_.front();
        if (nextInput_ < inputCount_ && entry.object->isEnabled()) {
            Delivery delivery(tree_.handle(entry.slot), callback_);
            if (callback_ == Callback::OnMouse) {
                delivery.call.mouse = &clicks_[nextInput_++];
            } else {
                delivery.call.key = keys_[nextInput_++];
            }
            return delivery;
        }
        while (!listeners_.empty() && listeners_.front().slot == entry.slot) {
            listeners_ = listeners_.subspan(1);
        }
        nextInput_ = 0;
    }
    return std::nullopt;
}

} // namespace fw::runtime
