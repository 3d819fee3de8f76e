#pragma once

#include <framewalk/registry.h>

namespace fw {

/// Aligned with the world's axes.
struct Bounds {
    Vec3 min;
    Vec3 max;

    /// Boxes that only touch do not overlap.
    [[nodiscard]] bool overlaps(const Bounds& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y &&
               min.z < other.max.z && other.min.z < max.z;
    }
};

struct Hitbox {
    Vec3 size{1};
    Vec3 offset{0};
    bool solid = false;

    [[nodiscard]] Bounds bounds(const Mat4& worldMatrix) const;
    static ComponentBuilder describe();
};

/// Runs the phase `collision`.
[[nodiscard]] std::unique_ptr<System> makeCollisionSystem(WorldServices& services);

} // namespace fw
