#pragma once

#include <framewalk/world.h>

namespace fw {

/// The objects that exist after `lastFrame`, as the JSON that `run --state` writes.
[[nodiscard]] std::string stateText(const World& world, FrameNumber lastFrame);

} // namespace fw
