#pragma once

#include <framewalk/scene.h>

#include <chrono>

namespace fw::runtime {

/// Where the run stands. `Frame` writes it, and other parts read it.
struct FramePosition {
    FrameNumber frame = 0;
    Phase phase = Phase::Load;
    bool phaseBegun = false;
    bool advancing = false; ///< A step of the world is running.

    /// The frame in which that phase next begins.
    [[nodiscard]] FrameNumber frameOfNext(Phase next) const {
        return phase != Phase::Load && phase < next ? frame : frame + 1;
    }
};

/// Frame lengths and fixed steps, in exact arithmetic.
class Clock {
public:
    explicit Clock(const Settings& settings);

    void changeRates(const Settings& settings); ///< From the next `beginFrame` on. Time goes on.
    void setNextLength(std::chrono::nanoseconds length);
    void beginFrame();

    [[nodiscard]] double frameSeconds() const { return frameSeconds_; }
    /// Rounded so that the errors of a run of frames do not add up.
    [[nodiscard]] std::chrono::nanoseconds frameLength() const { return frameLength_; }
    [[nodiscard]] std::int64_t frameRate() const { return frameRate_; }
    [[nodiscard]] double fixedSeconds() const { return 1.0 / static_cast<double>(fixedRate_); }
    [[nodiscard]] double totalSeconds() const;
    [[nodiscard]] int fixedSteps() const { return fixedSteps_; }
    [[nodiscard]] std::int64_t droppedSteps() const { return droppedSteps_; }

private:
    std::int64_t frameRate_;
    std::int64_t fixedRate_;
    std::int64_t maxFixedSteps_;
    std::optional<std::int64_t> nextNanoseconds_;

    std::int64_t regularFrames_ = 0;
    double givenSeconds_ = 0;
    std::int64_t remainder_ = 0; ///< Towards the next fixed step, which is `frameRate_` × 10⁹ of these.

    double frameSeconds_ = 0;
    std::chrono::nanoseconds frameLength_{0};
    int fixedSteps_ = 0;
    std::int64_t droppedSteps_ = 0;
};

} // namespace fw::runtime
