#pragma once

#include <framewalk/lifecycle.h>

namespace fw::runtime {

/// Where the run stands. `Frame` writes it, and other parts read it.
struct FramePosition {
    FrameNumber frame = 0;
    Phase phase = Phase::Load;
    bool phaseBegun = false;
    bool advancing = false; ///< A step of the world is running.
};

} // namespace fw::runtime
