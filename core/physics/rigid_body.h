#pragma once

#include <framewalk/registry.h>

namespace fw {

struct RigidBody {
    float mass = 1;
    Vec3 velocity{0};        ///< In world space, like `angularVelocity`.
    Vec3 angularVelocity{0}; ///< Degrees a second.
    bool kinematic = false;
    float friction = 0.5F;
    float bounce = 0;
    float linearDamping = 0;
    float angularDamping = 0.05F;
    float gravityScale = 1;
    Vec3 moveAxes{1}; ///< 0 locks an axis.
    Vec3 turnAxes{1};

    [[nodiscard]] bool isDynamic() const { return !kinematic && mass > 0; }

    bool operator==(const RigidBody&) const = default;
    static ComponentBuilder describe();
};

/// Runs the phase `physics`.
[[nodiscard]] std::unique_ptr<System> makePhysicsSystem(WorldServices& services);

} // namespace fw
