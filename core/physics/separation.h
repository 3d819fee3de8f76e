#pragma once

#include <BulletCollision/CollisionShapes/btConvexShape.h>

#include <array>
#include <optional>
#include <vector>

namespace fw {

/// Where two convex shapes are nearest, or deepest in each other.
struct Separation {
    btVector3 normal; ///< From the second shape towards the first.
    btVector3 point;  ///< On the second.
    float distance;   ///< Negative if they overlap.
};

/// None if Bullet cannot tell.
[[nodiscard]] std::optional<Separation> separationOf(const btConvexShape& first, const btTransform& firstFrame,
                                                     const btConvexShape& second, const btTransform& secondFrame);

using Triangle = std::array<btVector3, 3>;

/// From the triangle's plane, on the side where most of the shape is. The triangle itself is no nearer.
[[nodiscard]] Separation separationFromPlane(const btConvexShape& shape, const btTransform& frame,
                                             const Triangle& corners);
/// An overlap of up to `faceDepth` is measured from the face, even where the way out over an edge is shorter.
[[nodiscard]] Separation separationOf(const btConvexShape& shape, const btTransform& frame, const Triangle& corners,
                                      float faceDepth);
/// Whether the point lies over or under the triangle, with that border around it.
[[nodiscard]] bool isOver(const Triangle& corners, const btVector3& point, float border = 0);

/// Those of a mesh that may reach into that box of its own space, and have an area.
[[nodiscard]] std::vector<Triangle> trianglesWithin(const btCollisionShape& mesh, const btVector3& min,
                                                    const btVector3& max);

} // namespace fw
