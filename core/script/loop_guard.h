#pragma once

#include <chrono>
#include <cstdint>
#include <ctime>
#include <optional>

namespace fw::lua {

/// Decides when a callback has run for too long.
///
/// It counts steps, so that a replay stops at the very same place. The clock is only a backstop, for steps that are
/// far slower than usual.
class LoopGuard {
public:
    static constexpr std::int64_t stepLimit = 50'000'000;
    static constexpr double secondsLimit = 2;

    /// Within a frame the limits shrink as long callbacks add up, so that a crowd of them cannot hang it either.
    void beginFrame() { spentInFrame_ = 0; }

    /// Starts on a callback whose limits are halved that many times.
    void begin(int halvings) {
        spent_ = 0;
        nextLook_ = stepsPerLook;
        halvings_ = halvings;
        timing_ = false;
    }

    /// False once the callback must stop.
    [[nodiscard]] bool spend(std::int64_t steps) {
        spent_ += steps;
        return spent_ < nextLook_ || look();
    }

    /// As `spend`, but it reads the clock however few steps were taken.
    [[nodiscard]] bool hasTimeLeft();
    [[nodiscard]] bool othersSpentMuch() const { return spentInFrame_ - spent_ >= stepLimit / 2; }

private:
    static constexpr std::int64_t stepsPerLook = 1024;

    bool look();

    std::int64_t spent_ = 0;
    std::int64_t nextLook_ = stepsPerLook;
    std::int64_t spentInFrame_ = 0; ///< As of the last look.
    int halvings_ = 0;
    bool timing_ = false;
    std::chrono::steady_clock::time_point nextReading_;
    std::optional<std::clock_t> firstReading_;
};

} // namespace fw::lua
