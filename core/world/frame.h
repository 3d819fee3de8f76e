#pragma once

#include "core/world/caller.h"

namespace fw::runtime {

/// The cursor through a run. Stepping a call, a phase or a frame differ only in where it stops.
class Frame {
public:
    enum class Stop : std::uint8_t { AfterCall, AfterPhase, AfterFrame };

    explicit Frame(Runtime& runtime) : runtime_(runtime) {}

    void advance(Stop stop);
    /// Makes the `destroy` calls of a `removeNow` that was asked for directly.
    void finishDeleteNow();

    [[nodiscard]] FrameNumber number() const { return number_; }
    [[nodiscard]] Phase phase() const { return phase_; }
    [[nodiscard]] bool isAdvancing() const { return advancing_; }
    /// Paused inside a frame, so that a request from outside has to wait.
    [[nodiscard]] bool isPausedInside() const;

private:
    void beginPhase();
    void beginWork();
    bool work(Allowance& allowance);
    [[nodiscard]] std::optional<Delivery> nextDelivery();
    bool leavePhase();
    void beginTime();
    void endFrame();

    Runtime& runtime_;
    FrameNumber number_ = 0;
    Phase phase_ = Phase::Load;
    int round_ = 0; ///< Which fixed step or draw pass.
    bool begun_ = false;
    bool advancing_ = false;
    std::optional<Delivery> delivery_;
    std::uint32_t nextComponent_ = 0;
};

} // namespace fw::runtime
