#pragma once

#include <framewalk/lifecycle.h>

#include <compare>

namespace fw {

/// A place in a run at which it can be shown.
struct Position {
    FrameNumber frame = 0;
    std::uint32_t span = 0; ///< Index in the frame's `spans`.
    /// How many of that span's outermost calls are done. Below its `calls`, the run is paused just before the
    /// next one; at `calls`, the phase has ended.
    std::uint32_t call = 0;

    auto operator<=>(const Position&) const = default;
};

/// Where a step stops. Every kind also stops at the end of a frame.
enum class Step : std::uint8_t {
    Call,  ///< Before an outermost call.
    Phase, ///< At the end of a phase in which anything happened.
    Frame,
};

enum class Direction : std::uint8_t { Forward, Backward };

} // namespace fw
