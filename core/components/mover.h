#pragma once

#include <framewalk/registry.h>

namespace fw {

struct Mover {
    Vec3 velocityPerFrame{0};
    float frictionPerFrame = 0;
    Vec3 gravityPerFrame{0};

    /// Applies a frame's friction, then its gravity, to the velocity.
    void accelerate();
    static ComponentBuilder describe();
};

/// Stores previous positions, and runs the phases `motion` and `outside`.
[[nodiscard]] std::unique_ptr<System> makeMotionSystem(WorldServices& services);

} // namespace fw
