#pragma once

#include <framewalk/component.h>

namespace fw {

struct Mover {
    Vec3 velocityPerFrame{0};
    float frictionPerFrame = 0;
    Vec3 gravityPerFrame{0};

    /// Applies a frame's friction, then its gravity, to the velocity.
    void accelerate();
    static ComponentBuilder describe();
};

} // namespace fw
