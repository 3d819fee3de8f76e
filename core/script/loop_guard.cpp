#include "core/script/loop_guard.h"

#include <algorithm>

namespace fw::lua {

bool LoopGuard::look() {
    if (!hasTimeLeft()) {
        return false;
    }
    spentInFrame_ += spent_ - (nextLook_ - stepsPerLook);
    nextLook_ = spent_ + stepsPerLook;
    return true;
}

bool LoopGuard::hasTimeLeft() {
    constexpr std::chrono::milliseconds betweenReadings{20};
    constexpr std::int64_t mostHalvings = 10;
    constexpr double leastSeconds = 0.1;

    const int divisor = 1 << std::min(halvings_ + spentInFrame_ / stepLimit, mostHalvings);
    if (spent_ >= stepLimit / divisor) {
        nextLook_ = 0;
        return false;
    }
    const auto now = std::chrono::steady_clock::now();
    if (!timing_) {
        timing_ = true;
        firstReading_.reset();
        nextReading_ = now + betweenReadings;
    }
    if (now < nextReading_) {
        return true;
    }
    // Processor time is slow to read, but a busy or sleeping machine does not use it up.
    nextReading_ = now + betweenReadings;
    const std::clock_t reading = std::clock();
    const std::clock_t first = firstReading_.value_or(reading);
    firstReading_ = first;
    if (static_cast<double>(reading - first) / CLOCKS_PER_SEC < std::max(secondsLimit / divisor, leastSeconds)) {
        return true;
    }
    spent_ = stepLimit;
    nextLook_ = 0;
    return false;
}

} // namespace fw::lua
