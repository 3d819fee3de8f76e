#pragma once

#include <framewalk/world.h>

namespace fw {

/// The objects that exist after `lastFrame`, as the JSON that `run --state` writes.
/// An error if a world position has overflowed, since JSON has no number for it.
[[nodiscard]] Result<std::string> stateText(const World& world, FrameNumber lastFrame);

} // namespace fw
