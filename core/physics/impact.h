#pragma once

#include "core/physics/bullet_body.h"

namespace fw {

/// A body on its way through one step.
struct Sweep {
    const BulletBody& bulletBody;
    btTransform start;
    Motion motion;
};

struct Impact {
    float fraction;   ///< Of the step, until they meet.
    btVector3 normal; ///< From the second body towards the first.
    btVector3 point;
    bool wasDeep; ///< They overlapped by the safe depth as the step began, so contacts did not stop them.
    float excess; ///< How far past the safe depth they got during this step.
};

/// Where the two must stop, if they would otherwise get too deep into each other for a contact to part them the right
/// way. The first must not be a mesh.
[[nodiscard]] std::optional<Impact> findImpact(const Sweep& first, const Sweep& second);

/// Adds the colliders that are apart as the step begins, and meet on the way. The first must not be a mesh.
void findCrossings(const Sweep& first, const Sweep& second, std::vector<Touch>& touches);

/// The box around a shape in two places, with `padding` on all sides.
[[nodiscard]] std::pair<btVector3, btVector3> sweptBounds(const btCollisionShape& shape, const btTransform& from,
                                                          const btTransform& to, float padding);

/// How far a point at `radius` strays from the straight line between its two ends, in a turn by `angle`.
[[nodiscard]] inline float arcHeightOf(float radius, float angle) {
    return radius * std::min(angle * angle / 8, 2.0F);
}

} // namespace fw
