#pragma once

#include "core/base/transform_math.h"

#include <framewalk/registry.h>

namespace fw {

struct Hitbox {
    Vec3 size{1};
    Vec3 offset{0};
    bool solid = false;

    [[nodiscard]] Bounds bounds(const Mat4& worldMatrix) const { return boundsOfBox(worldMatrix, offset, size); }
    static ComponentBuilder describe();
};

/// Runs the phase `collision`.
[[nodiscard]] std::unique_ptr<System> makeCollisionSystem(WorldServices& services);

} // namespace fw
