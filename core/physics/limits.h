#pragma once

#include "core/physics/pose.h"

#include <framewalk/object.h>

namespace fw {

inline constexpr float minShapeSize = 1e-3F;
inline constexpr float maxShapeSize = 1e5F;
inline constexpr float minBodyMass = 1e-6F;
inline constexpr float maxBodyMass = 1e12F;

/// A quantity that can be past a limit, and the bound that is then used in its place, as the warning names them.
struct PhysicsLimit {
    const char* quantity;
    const char* bound;
};

inline constexpr PhysicsLimit minSizeLimit{"collider's size", "at least 1 mm along each axis"};
inline constexpr PhysicsLimit maxSizeLimit{"collider's size", "at most 100 km along each axis"};
inline constexpr PhysicsLimit positionLimit{"position", "at most 100,000 km from the origin along each axis"};
inline constexpr PhysicsLimit velocityLimit{"velocity", "at most 100 km/s along each axis"};
inline constexpr PhysicsLimit angularVelocityLimit{"angular velocity", "at most 100,000°/s about each axis"};
inline constexpr PhysicsLimit dynamicAngularVelocityLimit{"angular velocity", "at most 100,000 rad/s about each axis"};
inline constexpr PhysicsLimit accelerationLimit{"acceleration by gravity or a force",
                                                "at most 100 km/s² along each axis"};
inline constexpr PhysicsLimit torqueLimit{"torque", "at most 100,000 N·m for each kg about each axis"};
inline constexpr PhysicsLimit minMassLimit{"mass", "at least 1 mg"};
inline constexpr PhysicsLimit maxMassLimit{"mass", "at most 1e12 kg"};

/// Gives the warning `physics-limit`, once for each object and each of the limits above. An overflow has its own error
/// instead.
void reportLimit(const Object& object, const PhysicsLimit& limit);

/// `toBullet`, with a warning if that changes the object's vector.
[[nodiscard]] btVector3 withinLimit(Vec3 vector, float bound, const Object& object, const PhysicsLimit& limit);
/// `pose.frame()`, with the same warning.
[[nodiscard]] btTransform frameOf(const Object& object, const Pose& pose);

} // namespace fw
