#include "core/physics/ray.h"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <glm/glm.hpp>

// Rays here are in the shape's own space. Bullet only approximates, so boxes and spheres are solved exactly.

namespace fw {

namespace {

struct RayEntry {
    double distance;
    DVec3 normal;
};

/// The stretch of the ray's line that lies within a box. It is empty if `leaves` comes before the entry.
struct BoxCrossing {
    RayEntry entry{-std::numeric_limits<double>::infinity(), DVec3(0)};
    double leaves = std::numeric_limits<double>::infinity();
};

BoxCrossing crossBox(const Ray& ray, DVec3 half) {
    BoxCrossing crossing;
    for (int axis = 0; axis < 3; ++axis) {
        const double side = std::copysign(half[axis], ray.direction[axis]);
        if (const double enters = (-side - ray.origin[axis]) / ray.direction[axis]; enters > crossing.entry.distance) {
            crossing.entry = {enters, DVec3(0)};
            crossing.entry.normal[axis] = -glm::sign(side);
        }
        crossing.leaves = std::min(crossing.leaves, (side - ray.origin[axis]) / ray.direction[axis]);
    }
    return crossing;
}

std::optional<RayEntry> enterSphere(const Ray& ray, double radius) {
    const double toNearest = -glm::dot(ray.origin, ray.direction);
    const DVec3 nearest = ray.origin + ray.direction * toNearest;
    const double halfChordSquared = radius * radius - glm::dot(nearest, nearest);
    if (halfChordSquared < 0) {
        return std::nullopt;
    }
    const double distance = toNearest - std::sqrt(halfChordSquared);
    return RayEntry{distance, ray.origin + ray.direction * distance};
}

/// Bullet loses precision with a ray's length, so it gets only the stretch near the shape.
std::optional<RayEntry> enterByBullet(const Ray& ray, const btCollisionShape& shape, double begin, double end) {
    const btTransform from(btMatrix3x3::getIdentity(), toBullet(Vec3(ray.origin + ray.direction * begin)));
    const btTransform to(btMatrix3x3::getIdentity(), toBullet(Vec3(ray.origin + ray.direction * end)));
    btCollisionObject object;
    btCollisionWorld::ClosestRayResultCallback hit(from.getOrigin(), to.getOrigin());
    hit.m_flags = btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest;
    btCollisionWorld::rayTestSingle(from, to, &object, &shape, btTransform::getIdentity(), hit);
    if (!hit.hasHit() || hit.m_closestHitFraction == 0) {
        return std::nullopt;
    }
    return RayEntry{glm::mix(begin, end, static_cast<double>(hit.m_closestHitFraction)),
                    fromBullet(hit.m_hitNormalWorld)};
}

std::optional<RayEntry> enterShape(const Ray& ray, const Shape& shape) {
    constexpr double padding = 0.05;
    const DVec3 half = shape.size / 2.0F;
    const int type = shape.geometry->getShapeType();
    if (type == SPHERE_SHAPE_PROXYTYPE) {
        return enterSphere(ray, half.x);
    }
    const auto [entry, leaves] = crossBox(ray, type == BOX_SHAPE_PROXYTYPE ? half : half + padding);
    const double begin = std::max(entry.distance, 0.0);
    if (begin > std::min(leaves, ray.reach)) {
        return std::nullopt;
    }
    return type == BOX_SHAPE_PROXYTYPE ? entry : enterByBullet(ray, *shape.geometry, begin, leaves);
}

} // namespace

std::optional<RayHit> castAtShape(const Ray& ray, const Shape& shape, const btTransform& frame) {
    const glm::dmat3 rotation(fromBullet(frame.getBasis()));
    const DVec3 fromCentre = ray.origin - DVec3(fromBullet(frame.getOrigin()));
    const auto entry = enterShape({fromCentre * rotation, glm::normalize(ray.direction * rotation), ray.reach}, shape);
    if (!entry || entry->distance < 0 || entry->distance > ray.reach) {
        return std::nullopt;
    }
    return RayHit{{},
                  Vec3(ray.origin + ray.direction * entry->distance),
                  Vec3(glm::normalize(rotation * entry->normal)),
                  static_cast<float>(entry->distance)};
}

} // namespace fw
