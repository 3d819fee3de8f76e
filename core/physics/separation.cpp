#include "core/physics/separation.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>
#include <LinearMath/btAabbUtil2.h>

namespace fw {

namespace {

/// Bullet's search. In single precision it fails for a small shape near a large one. So faces are tried first, and
/// it is given only the part of a box or a triangle that is near.
std::optional<Separation> searchSeparation(const btConvexShape& first, const btTransform& firstFrame,
                                           const btConvexShape& second, const btTransform& secondFrame) {
    btVoronoiSimplexSolver simplex;
    simplex.setEqualVertexThreshold(1e-10F); // Or corners within a centimetre would count as one.
    btGjkEpaPenetrationDepthSolver depthSolver;
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = firstFrame;
    input.m_transformB = secondFrame;
    btPointCollector found;
    btGjkPairDetector(&first, &second, &simplex, &depthSolver).getClosestPoints(input, found, nullptr);
    if (!found.m_hasResult) {
        return std::nullopt;
    }
    return Separation{found.m_normalOnBInWorld, found.m_pointInWorld, found.m_distance};
}

/// The box around a shape, with as much room on each side as the shape is large.
struct Neighbourhood {
    Neighbourhood(const btConvexShape& shape, const btTransform& frame) {
        shape.getAabb(frame, min, max);
        room = min.distance(max);
        min -= btVector3(room, room, room);
        max += btVector3(room, room, room);
    }

    btVector3 min{0, 0, 0};
    btVector3 max{0, 0, 0};
    float room = 0;
};

/// The part of a convex polygon that is on the inner side of `limit` along that axis.
std::vector<btVector3> clipped(const std::vector<btVector3>& polygon, int axis, float limit, float outwards) {
    std::vector<btVector3> kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const btVector3& from = polygon[index];
        const btVector3& to = polygon[(index + 1) % polygon.size()];
        const bool isInside = (from[axis] - limit) * outwards <= 0;
        if (isInside) {
            kept.push_back(from);
        }
        if (isInside != ((to[axis] - limit) * outwards <= 0)) {
            kept.push_back(from.lerp(to, (limit - from[axis]) / (to[axis] - from[axis])));
        }
    }
    return kept;
}

std::optional<Separation> searchTriangle(const btConvexShape& shape, const btTransform& frame,
                                         const Triangle& corners) {
    const Neighbourhood nearby(shape, frame);
    if (corners[0].distance(corners[1]) + corners[0].distance(corners[2]) > 16 * nearby.room) {
        std::vector<btVector3> polygon(corners.begin(), corners.end());
        for (int axis = 0; axis < 3; ++axis) {
            polygon = clipped(clipped(polygon, axis, nearby.min[axis], -1), axis, nearby.max[axis], 1);
        }
        btConvexPointCloudShape part(polygon.data(), static_cast<int>(polygon.size()), {1, 1, 1}, false);
        part.setMargin(0);
        if (const auto found =
                polygon.empty() ? std::nullopt : searchSeparation(shape, frame, part, btTransform::getIdentity());
            found && found->distance < nearby.room) {
            return found;
        }
    }
    btTriangleShape triangle(corners[0], corners[1], corners[2]);
    triangle.setMargin(0);
    return searchSeparation(shape, frame, triangle, btTransform::getIdentity());
}

std::optional<Separation> searchBox(const btConvexShape& shape, const btTransform& frame, const btBoxShape& box) {
    Neighbourhood nearby(shape, frame);
    nearby.min.setMax(-box.getHalfExtentsWithMargin());
    nearby.max.setMin(box.getHalfExtentsWithMargin());
    if (const btVector3 half = (nearby.max - nearby.min) / 2; half[half.minAxis()] > 0) {
        const btTransform place(btMatrix3x3::getIdentity(), nearby.min + half);
        if (const auto found = searchSeparation(shape, frame, btBoxShape(half), place);
            found && found->distance < nearby.room) {
            return found;
        }
    }
    return searchSeparation(shape, frame, box, btTransform::getIdentity());
}

Separation fromPlane(const btConvexShape& shape, const btTransform& frame, const btVector3& normal,
                     const btVector3& onPlane) {
    const btVector3 lowest = frame * shape.localGetSupportingVertex(-normal * frame.getBasis());
    const float height = normal.dot(lowest - onPlane);
    return {normal, lowest - normal * height, height};
}

/// From two planes that face apart along `axis`, by the shorter way out.
Separation fromSlab(const btConvexShape& shape, const btTransform& frame, const btVector3& axis,
                    const btVector3& centre, float halfWidth) {
    const Separation above = fromPlane(shape, frame, axis, centre + axis * halfWidth);
    const Separation below = fromPlane(shape, frame, -axis, centre - axis * halfWidth);
    return above.distance < below.distance ? below : above;
}

/// Nothing is nearer than the plane of one of its faces. The plane's own point may lie beyond the face.
Separation noNearerThan(const Separation& plane, const std::optional<Separation>& found) {
    if (!found) {
        return plane;
    }
    constexpr float rounding = 1e-5F;
    return found->distance > plane.distance + rounding ? *found
                                                       : Separation{plane.normal, found->point, plane.distance};
}

/// In the box's own space.
Separation fromBox(const btConvexShape& shape, const btTransform& frame, const btBoxShape& box) {
    const btVector3 half = box.getHalfExtentsWithMargin();
    Separation furthest{{0, 0, 0}, {0, 0, 0}, -BT_LARGE_FLOAT};
    for (int axis = 0; axis < 3; ++axis) {
        btVector3 normal(0, 0, 0);
        normal[axis] = 1;
        const Separation face = fromSlab(shape, frame, normal, {0, 0, 0}, half[axis]);
        furthest = face.distance > furthest.distance ? face : furthest;
    }
    const btVector3 beyond = furthest.point.absolute() - half - furthest.normal.absolute();
    return beyond[beyond.maxAxis()] <= 0 ? furthest : noNearerThan(furthest, searchBox(shape, frame, box));
}

/// In the cylinder's own space.
Separation fromCylinder(const btConvexShape& shape, const btTransform& frame, const btCylinderShape& cylinder) {
    const btVector3 half = cylinder.getHalfExtentsWithMargin();
    const Separation cap = fromSlab(shape, frame, {0, 1, 0}, {0, 0, 0}, half.y());
    const float fromRim = half.x() - cylinder.getMargin() - std::hypot(cap.point.x(), cap.point.z());
    return fromRim >= std::max(-cap.distance, 0.0F)
               ? cap
               : noNearerThan(cap, searchSeparation(shape, frame, cylinder, btTransform::getIdentity()));
}

} // namespace

std::optional<Separation> separationOf(const btConvexShape& first, const btTransform& firstFrame,
                                       const btConvexShape& second, const btTransform& secondFrame) {
    const bool isBox = second.getShapeType() == BOX_SHAPE_PROXYTYPE;
    if (!isBox && second.getShapeType() != CYLINDER_SHAPE_PROXYTYPE) {
        return searchSeparation(first, firstFrame, second, secondFrame);
    }
    const btTransform frame = secondFrame.inverseTimes(firstFrame);
    const auto [normal, point, distance] =
        isBox ? fromBox(first, frame, static_cast<const btBoxShape&>(second))
              : fromCylinder(first, frame, static_cast<const btCylinderShape&>(second));
    return Separation{secondFrame.getBasis() * normal, secondFrame * point, distance};
}

Separation separationFromPlane(const btConvexShape& shape, const btTransform& frame, const Triangle& corners) {
    const btVector3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized();
    return fromSlab(shape, frame, normal, corners[0], 0);
}

Separation separationOf(const btConvexShape& shape, const btTransform& frame, const Triangle& corners,
                        float faceDepth) {
    // Neighbours overlap by this much, or a thin shape could slip between them, taking each for an edge.
    constexpr float seamWidth = 0.001F;
    Separation plane = separationFromPlane(shape, frame, corners);
    if (plane.distance > -faceDepth && isOver(corners, plane.point, std::min(faceDepth, seamWidth))) {
        return plane;
    }
    Separation found = searchTriangle(shape, frame, corners).value_or(plane);
    if (found.distance < plane.distance) {
        found.normal = plane.normal;
        found.distance = plane.distance;
    }
    return found;
}

bool isOver(const Triangle& corners, const btVector3& point, float border) {
    const btVector3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized();
    for (std::size_t side = 0; side < 3; ++side) {
        const btVector3 edge = corners[(side + 1) % 3] - corners[side];
        if (edge.cross(point - corners[side]).dot(normal) < -border * edge.length()) {
            return false;
        }
    }
    return true;
}

std::vector<Triangle> trianglesWithin(const btCollisionShape& mesh, const btVector3& min, const btVector3& max) {
    struct Collect final : btTriangleCallback {
        void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
            if (TestTriangleAgainstAabb2(corners, min, max) &&
                (corners[1] - corners[0]).cross(corners[2] - corners[0]).length2() > 1e-24F) {
                found.push_back({corners[0], corners[1], corners[2]});
            }
        }
        btVector3 min{0, 0, 0};
        btVector3 max{0, 0, 0};
        std::vector<Triangle> found;
    } collect;
    collect.min = min;
    collect.max = max;
    static_cast<const btConcaveShape&>(mesh).processAllTriangles(&collect, min, max);
    return std::move(collect.found);
}

} // namespace fw
