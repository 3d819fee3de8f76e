#pragma once

#include <framewalk/lifecycle.h>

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

} // namespace fw::runtime
