#pragma once

#include "core/world/clock.h"
#include "core/world/devices.h"
#include "core/world/requests.h"

namespace fw::runtime {

/// All that waits for `between`: requests made during a pause, the recording, and queued input, in that order.
class InputQueue {
public:
    InputQueue(Recording recording, const FramePosition& position, Clock& clock, const Reporter& reporter,
               Devices& devices, Remover& remover, Requests& requests);

    void queue(Input input) { queued_.push_back(std::move(input)); }

    /// Applies one thing after another. Gives the `destroy` calls of each `removeNow` among them.
    [[nodiscard]] std::optional<Delivery> nextDelivery();

private:
    bool applyNext();
    void apply(const Input& input);

    const FramePosition& position_;
    Clock& clock_;
    const Reporter& reporter_;
    Devices& devices_;
    Remover& remover_;
    Requests& requests_;

    Recording recording_;
    std::size_t nextRecorded_ = 0;
    std::deque<Input> queued_;
};

} // namespace fw::runtime
