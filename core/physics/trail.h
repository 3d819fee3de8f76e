#pragma once

#include "core/physics/motion.h"

#include <framewalk/scene.h>

#include <vector>

namespace fw {

/// Lays frames and fixed steps along one line of simulated seconds.
class TrailClock {
public:
    struct Span {
        double begin = 0;
        double end = 0;
    };

    explicit TrailClock(const Settings& settings);

    /// Call once a frame, after its fixed steps, with the world's total time.
    void endSteps(double totalSeconds);
    void beginStep() { ++steps_; }

    /// Of the latest frame whose steps have ended.
    [[nodiscard]] Span frame() const { return frame_; }
    /// The end of the running step, less a regular frame, since the running frame has yet to make its moves.
    [[nodiscard]] double playTime() const { return simulatedSeconds() - delaySeconds_; }

private:
    [[nodiscard]] double simulatedSeconds() const { return static_cast<double>(steps_) * stepSeconds_; }

    double stepSeconds_;
    double longestFrameSeconds_; ///< The steps of a longer one are dropped.
    double delaySeconds_;
    double totalSeconds_ = 0;
    std::int64_t steps_ = 0;
    Span frame_;
};

/// The moves that a kinematic collider made outside the fixed steps. Frames and steps do not keep time with each
/// other, so taking each move whole would give it another speed in every step, and shake off its load. They are
/// played back at the speed at which they were made.
class Trail {
public:
    /// Call for every frame. A move that is sudden and longer than `size` is a jump, and is not played back.
    void add(const Motion& motion, TrailClock::Span frame, float size);
    /// `now` without the moves that come after that time. Past the latest move, a steady one goes on.
    [[nodiscard]] btTransform rewind(btTransform now, double time);

    [[nodiscard]] bool isIdle() const { return moves_.empty() && steadyPace_.isStill(); }

private:
    struct Move {
        Motion motion;
        TrailClock::Span frame;
    };

    std::vector<Move> moves_;
    double end_ = 0;
    Motion pace_;       ///< In a second, in the latest frame.
    Motion steadyPace_; ///< The part of it that the frame before had too.
};

} // namespace fw
