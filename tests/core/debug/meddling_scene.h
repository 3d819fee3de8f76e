#pragma once

#include <framewalk/scene.h>

namespace fw::test {

/// A few objects with rigid bodies, hitboxes and cameras, and Lua scripts that do things to each other at random.
[[nodiscard]] Scene meddlingScene(std::uint64_t seed);

} // namespace fw::test
