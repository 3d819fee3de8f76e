#include "core/world/clock.h"

#include <algorithm>
#include <utility>

namespace fw::runtime {
namespace {

constexpr std::int64_t billion = 1'000'000'000;

} // namespace

Clock::Clock(const Settings& settings)
    : frameRate_(settings.frameRate), fixedRate_(settings.fixedRate),
      maxFixedSteps_(std::max(settings.maxFixedSteps, 0)) {}

void Clock::changeRates(const Settings& settings) {
    if (settings.frameRate != frameRate_) {
        givenSeconds_ = totalSeconds();
        regularFrames_ = 0;
        remainder_ = remainder_ / frameRate_ * settings.frameRate;
        frameRate_ = settings.frameRate;
    }
    fixedRate_ = settings.fixedRate;
    maxFixedSteps_ = std::max(settings.maxFixedSteps, 0);
}

void Clock::setNextLength(std::chrono::nanoseconds length) {
    // With 32-bit rates, this bound keeps every product below within 64 bits.
    nextNanoseconds_ = std::clamp<std::int64_t>(length.count(), 0, billion * billion);
}

void Clock::beginFrame() {
    std::int64_t steps = 0;
    if (const auto nanoseconds = std::exchange(nextNanoseconds_, std::nullopt)) {
        frameSeconds_ = static_cast<double>(*nanoseconds) / billion;
        frameLength_ = std::chrono::nanoseconds(*nanoseconds);
        givenSeconds_ += frameSeconds_;
        const std::int64_t fraction = *nanoseconds % billion * fixedRate_;
        steps = *nanoseconds / billion * fixedRate_ + fraction / billion;
        remainder_ += fraction % billion * frameRate_;
    } else {
        frameSeconds_ = 1.0 / static_cast<double>(frameRate_);
        const std::int64_t inSecond = regularFrames_++ % frameRate_;
        frameLength_ =
            std::chrono::nanoseconds((inSecond + 1) * billion / frameRate_ - inSecond * billion / frameRate_);
        steps = fixedRate_ / frameRate_;
        remainder_ += fixedRate_ % frameRate_ * billion;
    }
    steps += remainder_ / (frameRate_ * billion);
    remainder_ %= frameRate_ * billion;
    fixedSteps_ = static_cast<int>(std::min(steps, maxFixedSteps_));
    droppedSteps_ = steps - fixedSteps_;
}

double Clock::totalSeconds() const {
    return givenSeconds_ + static_cast<double>(regularFrames_) / static_cast<double>(frameRate_);
}

} // namespace fw::runtime
