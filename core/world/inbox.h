#pragma once

#include "core/world/stage.h"

namespace fw::runtime {

/// All that waits for `between`: requests made during a pause, the recording, and queued input, in that order.
class Inbox {
public:
    Inbox(Runtime& runtime, Recording recording);

    void defer(std::function<void()> request) { deferred_.push_back(std::move(request)); }
    void queue(Input input) { queued_.push_back(std::move(input)); }

    /// Applies one thing after another. Gives the `destroy` calls of each `removeNow` among them.
    [[nodiscard]] std::optional<Delivery> nextDelivery();

private:
    bool applyNext();
    void apply(const Input& input);

    Runtime& runtime_;
    std::deque<std::function<void()>> deferred_;
    Recording recording_;
    std::size_t nextRecorded_ = 0;
    std::deque<Input> queued_;
};

} // namespace fw::runtime
