#pragma once

#include "core/run/run_setup.h"
#include <framewalk/scene.h>

namespace fw::test {

/// A few objects with rigid bodies, hitboxes and cameras, and Lua scripts that do things to each other at random.
[[nodiscard]] Scene meddlingScene(std::uint64_t seed);
/// The same with tasks, restarts, another scene, persistent objects, switched-off components and live edits.
[[nodiscard]] RunSetup meddlingProject(std::uint64_t seed, FrameNumber frames);

} // namespace fw::test
