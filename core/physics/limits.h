#pragma once

#include "core/physics/pose.h"

#include <framewalk/world.h>

#include <set>

namespace fw {

inline constexpr float minShapeSize = 1e-3F;
inline constexpr float maxShapeSize = 1e5F;
inline constexpr float minBodyMass = 1e-6F;
inline constexpr float maxBodyMass = 1e12F;

enum class PhysicsLimit : std::uint8_t {
    MinSize,
    MaxSize,
    Position,
    Velocity,
    AngularVelocity,
    DynamicAngularVelocity,
    Acceleration,
    Torque,
    MinMass,
    MaxMass,
};

/// Gives the warning `physics-limit`, once for each object and limit. An overflow has its own error instead.
class LimitWarnings {
public:
    void report(const Object& object, PhysicsLimit limit);

private:
    std::set<std::pair<std::uint32_t, PhysicsLimit>> reported_; ///< By the object's generation.
};

/// Through the `LimitWarnings` of the object's world.
void reportLimit(const Object& object, PhysicsLimit limit);

/// `toBullet`, with a warning if that changes the object's vector.
[[nodiscard]] btVector3 withinLimit(Vec3 vector, float bound, const Object& object, PhysicsLimit limit);
/// `pose.frame()`, with the same warning.
[[nodiscard]] btTransform frameOf(const Object& object, const Pose& pose);

} // namespace fw
