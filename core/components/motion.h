#pragma once

#include <framewalk/registry.h>

namespace fw {

/// Stores previous positions, and runs the phases `motion`, `outside` and `collision`.
[[nodiscard]] std::unique_ptr<System> makeMotionSystem(WorldServices& services);

} // namespace fw
