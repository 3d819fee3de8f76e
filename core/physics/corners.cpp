#include "core/physics/corners.h"

#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <iterator>

namespace fw {

namespace {

/// Of a circle around the Y axis: its lowest point against `up`, and those at quarter turns from there. If it lies
/// almost flat, the points stay put instead, so that the solver can start from their last impulses.
void addRim(std::vector<btVector3>& corners, float height, float radius, const btVector3& up) {
    const btVector3 slope(-up.x(), 0, -up.z());
    const btVector3 down = (slope.length() > 0.05F ? slope.normalized() : btVector3(1, 0, 0)) * radius;
    const btVector3 side(down.z(), 0, -down.x());
    for (const btVector3& spoke : {down, side, -side, -down}) {
        corners.push_back(spoke + btVector3(0, height, 0));
    }
}

/// In the shape's own space.
std::vector<btVector3> cornersOf(const btConvexShape& shape, const btVector3& up) {
    std::vector<btVector3> corners;
    float padding = shape.getMargin();
    if (shape.isPolyhedral()) {
        const auto& polyhedron = static_cast<const btPolyhedralConvexShape&>(shape);
        for (int index = 0; index < polyhedron.getNumVertices(); ++index) {
            polyhedron.getVertex(index, corners.emplace_back(0.0F, 0.0F, 0.0F));
        }
        padding = shape.getShapeType() == BOX_SHAPE_PROXYTYPE ? 0 : padding;
    } else if (shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE) {
        const float half = static_cast<const btCapsuleShape&>(shape).getHalfHeight();
        corners = {{0, -half, 0}, {0, half, 0}};
    } else if (shape.getShapeType() == CYLINDER_SHAPE_PROXYTYPE) {
        const btVector3& half = static_cast<const btCylinderShape&>(shape).getHalfExtentsWithoutMargin();
        addRim(corners, -half.y(), half.x(), up);
        addRim(corners, half.y(), half.x(), up);
    } else if (shape.getShapeType() == CONE_SHAPE_PROXYTYPE) {
        const auto& cone = static_cast<const btConeShape&>(shape);
        addRim(corners, -cone.getHeight() / 2, cone.getRadius(), up);
        corners.emplace_back(0.0F, cone.getHeight() / 2, 0.0F);
    }
    for (btVector3& corner : corners) {
        corner -= up * padding;
    }
    return corners;
}

} // namespace

std::vector<btVector3> lowCornersOf(const btConvexShape& shape, const btTransform& frame, const btVector3& up,
                                    float ceiling) {
    std::vector<btVector3> low;
    for (const btVector3& corner : cornersOf(shape, up * frame.getBasis())) {
        if (const btVector3 placed = frame * corner; up.dot(placed) < ceiling) {
            low.push_back(placed);
        }
    }
    // Bullet keeps four points of contact. Those on top of a thin plate must not take the place of those below.
    std::vector<btVector3> underside;
    std::ranges::copy_if(low, std::back_inserter(underside), [&](const btVector3& corner) {
        return std::ranges::none_of(
            low, [&](const btVector3& other) { return 2 * up.dot(corner - other) > corner.distance(other); });
    });
    return underside;
}

} // namespace fw
