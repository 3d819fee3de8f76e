#include "core/physics/move_buffer.h"

#include <algorithm>

namespace fw {

namespace {

/// Times nearer than this differ only by rounding.
constexpr double sameTimeSeconds = 1e-8;

/// `latest`, but no longer than `before`, and nothing if it turns back.
btVector3 steadyPartOf(const btVector3& latest, const btVector3& before) {
    return latest.dot(before) > 0 ? latest * std::min(1.0F, before.length() / latest.length()) : btVector3(0, 0, 0);
}

} // namespace

void StepClock::setRates(const Settings& settings) {
    if (const double stepSeconds = 1.0 / settings.fixedRate; stepSeconds != stepSeconds_) {
        earlierSeconds_ = simulatedSeconds();
        steps_ = 0;
        stepSeconds_ = stepSeconds;
    }
    longestFrameSeconds_ = settings.maxFixedSteps * stepSeconds_;
    delaySeconds_ = std::min(1.0 / settings.frameRate, longestFrameSeconds_);
}

void StepClock::endSteps(double totalSeconds) {
    const double length = std::min(totalSeconds - std::exchange(totalSeconds_, totalSeconds), longestFrameSeconds_);
    // Dropped steps must not let the two drift apart.
    frame_ = {frame_.end, std::clamp(frame_.end + length, simulatedSeconds(), simulatedSeconds() + stepSeconds_)};
}

void MoveBuffer::add(const Motion& motion, StepClock::Span frame, float size) {
    const auto seconds = static_cast<float>(frame.end - frame.begin);
    const bool isJump = motion.shift.length() > size + 2 * velocity_.shift.length() * seconds;
    if (isJump) {
        moves_.clear();
    } else if (!motion.isStill()) {
        moves_.push_back({motion, frame});
    }
    end_ = frame.end;
    if (seconds > sameTimeSeconds) {
        const Motion before = std::exchange(velocity_, motion * (1 / seconds));
        steadyVelocity_ =
            isJump ? Motion()
                   : Motion{steadyPartOf(velocity_.shift, before.shift), steadyPartOf(velocity_.turn, before.turn)};
    }
}

btTransform MoveBuffer::rewind(btTransform now, double time) {
    std::erase_if(moves_, [time](const Move& move) { return move.frame.end < time + sameTimeSeconds; });
    if (time > end_ + sameTimeSeconds) {
        return steadyVelocity_.applyTo(now, static_cast<float>(time - end_));
    }
    for (auto move = moves_.rbegin(); move != moves_.rend(); ++move) {
        const auto [begin, end] = move->frame;
        now = move->motion.applyTo(now, time > begin ? static_cast<float>((time - end) / (end - begin)) : -1);
    }
    return now;
}

} // namespace fw
