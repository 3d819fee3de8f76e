#pragma once

#include "core/physics/motion.h"

#include <framewalk/scene.h>

#include <vector>

namespace fw {

/// Gives frames and fixed steps their times on one clock, in simulated seconds.
class StepClock {
public:
    struct Span {
        double begin = 0;
        double end = 0;
    };

    explicit StepClock(const Settings& settings) { setRates(settings); }
    void setRates(const Settings& settings); ///< Before a frame's steps.

    /// Call once a frame, after its fixed steps, with the world's total time.
    void endSteps(double totalSeconds);
    void beginStep() { ++steps_; }

    /// Of the latest frame whose steps have ended.
    [[nodiscard]] Span frame() const { return frame_; }
    /// The end of the running step, less a regular frame, since the running frame has yet to make its moves.
    [[nodiscard]] double playbackTime() const { return simulatedSeconds() - delaySeconds_; }

private:
    [[nodiscard]] double simulatedSeconds() const {
        return earlierSeconds_ + static_cast<double>(steps_) * stepSeconds_;
    }

    double stepSeconds_ = 0;
    double longestFrameSeconds_ = 0; ///< The steps of a longer one are dropped.
    double delaySeconds_ = 0;
    double earlierSeconds_ = 0; ///< Of the steps at other rates.
    double totalSeconds_ = 0;
    std::int64_t steps_ = 0;
    Span frame_;
};

/// The moves that a kinematic collider made outside the fixed steps. Frames and steps run at different rates, so
/// applying each frame's move in the next step would give an uneven speed, and shake off the collider's load. The
/// moves are played back instead, at the speed at which they were made.
class MoveBuffer {
public:
    /// Call for every frame. A move that is sudden and longer than `size` is a jump, and is not played back.
    void add(const Motion& motion, StepClock::Span frame, float size);
    /// `now` without the moves that come after that time. Past the latest move, a steady one goes on.
    [[nodiscard]] btTransform rewind(btTransform now, double time);

    [[nodiscard]] bool isIdle() const { return moves_.empty() && steadyVelocity_.isStill(); }

private:
    struct Move {
        Motion motion;
        StepClock::Span frame;
    };

    std::vector<Move> moves_;
    double end_ = 0;
    Motion velocity_;       ///< The motion per second in the latest frame.
    Motion steadyVelocity_; ///< The part of it that the frame before had too.
};

} // namespace fw
