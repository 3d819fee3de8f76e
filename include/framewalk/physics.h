#pragma once

#include <framewalk/world.h>

// Rigid bodies for C++ scripts. All vectors are in world space. To read or set a velocity, use the RigidBody's
// properties.

namespace fw {

struct RayHit {
    ObjectHandle object;
    Vec3 point{0};
    Vec3 normal{0};
    float distance = 0;
};

// These three are refused with a warning unless the object is enabled and has a RigidBody that is not kinematic.

/// Pushes through the next fixed step. Without `point` it acts on the centre of mass.
void applyForce(World& world, ObjectHandle object, Vec3 newtons, std::optional<Vec3> point = {});
/// Changes the velocity at once.
void applyImpulse(World& world, ObjectHandle object, Vec3 newtonSeconds, std::optional<Vec3> point = {});
/// Turns through the next fixed step.
void applyTorque(World& world, ObjectHandle object, Vec3 newtonMetres);

/// The nearest Collider of an enabled object on that ray, as things now stand. Triggers, the colliders of `ignore`
/// and a solid shape that holds `origin` are passed through. `direction` may have any length but 0.
[[nodiscard]] std::optional<RayHit> castRay(World& world, Vec3 origin, Vec3 direction, float maxDistance,
                                            ObjectHandle ignore = {});

} // namespace fw
