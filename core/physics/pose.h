#pragma once

// Only this folder's sources include Bullet.

#include <framewalk/transform.h>

#include <LinearMath/btTransform.h>
#include <glm/mat3x3.hpp>

namespace fw {

/// Bullet overflows well before a float does, and does not survive it. Nothing larger is passed in.
inline constexpr float maxPhysicsDistance = 1e8F;
inline constexpr float maxPhysicsSpeed = 1e5F;

/// NaN becomes `low`.
[[nodiscard]] inline float boundedTo(float number, float low, float high) {
    return number > low ? std::min(number, high) : low;
}

/// Each part within ±`limit`; NaN becomes 0.
[[nodiscard]] btVector3 toBullet(Vec3 vector, float limit = maxPhysicsDistance);
[[nodiscard]] btMatrix3x3 toBullet(const glm::mat3& rotation);
[[nodiscard]] glm::mat3 fromBullet(const btMatrix3x3& rotation);
[[nodiscard]] inline Vec3 fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// A matrix as Bullet can take it: shear is lost, and mirroring is a negative X scale.
struct Pose {
    explicit Pose(const Mat4& matrix);

    [[nodiscard]] btTransform frame() const { return btTransform(toBullet(rotation), toBullet(position)); }

    Vec3 position;
    glm::mat3 rotation{1};
    Vec3 scale;
};

/// The same axes, with that point of their space as the origin.
[[nodiscard]] inline btTransform centred(const btTransform& frame, const btVector3& point) {
    return btTransform(frame.getBasis(), frame * point);
}

/// Overlooks the rounding that turning a matrix brings.
[[nodiscard]] bool isSameScale(Vec3 first, Vec3 second);

} // namespace fw
