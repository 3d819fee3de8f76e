#pragma once

#include <BulletCollision/CollisionShapes/btConvexShape.h>

#include <vector>

namespace fw {

/// The points of a shape's underside on which it can rest: its vertices, the ends of a capsule, and four points of
/// each rim. A ball has none. Only those below `ceiling` along the unit vector `up` are given.
[[nodiscard]] std::vector<btVector3> lowCornersOf(const btConvexShape& shape, const btTransform& frame,
                                                  const btVector3& up, float ceiling);

} // namespace fw
