#include "core/physics/pose.h"

#include <glm/glm.hpp>

namespace fw {

btVector3 toBullet(Vec3 vector, float limit) {
    const auto bounded = [limit](float number) { return std::isnan(number) ? 0 : boundedTo(number, -limit, limit); };
    return {bounded(vector.x), bounded(vector.y), bounded(vector.z)};
}

btMatrix3x3 toBullet(const glm::mat3& rotation) {
    return btMatrix3x3(toBullet(rotation[0]), toBullet(rotation[1]), toBullet(rotation[2])).transpose();
}

glm::mat3 fromBullet(const btMatrix3x3& rotation) {
    return {fromBullet(rotation.getColumn(0)), fromBullet(rotation.getColumn(1)), fromBullet(rotation.getColumn(2))};
}

Pose::Pose(const Mat4& matrix) : position(matrix[3]) {
    const glm::dmat3 axes{DMat4(matrix)};
    scale = DVec3(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    // A flattened object has lost one axis, which the other two still give.
    const int first = scale.x <= scale.y && scale.x <= scale.z ? 1 : (scale.y <= scale.z ? 2 : 0);
    const int second = (first + 1) % 3;
    DVec3 along = axes[first];
    DVec3 across = axes[second];
    if (glm::determinant(axes) < 0) {
        scale.x = -scale.x;
        along *= first == 0 ? -1 : 1;
        across *= second == 0 ? -1 : 1;
    }
    const DVec3 normal = glm::cross(along, across);
    if (const double area = glm::length(normal); area > 0 && std::isfinite(area)) {
        rotation[first] = glm::normalize(along);
        rotation[second] = glm::normalize(glm::cross(normal, along));
        rotation[(first + 2) % 3] = normal / area;
    }
}

bool isSameScale(Vec3 first, Vec3 second) {
    return glm::all(glm::lessThanEqual(glm::abs(first - second), glm::abs(first) * 1e-4F));
}

} // namespace fw
