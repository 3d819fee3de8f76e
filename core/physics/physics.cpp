// The functions of <framewalk/physics.h>.

#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/physics/physics_system.h"

#include <glm/glm.hpp>

namespace fw {

namespace {

PhysicsSystem& physicsOf(const World& world) {
    return WorldServices::of(world).system<PhysicsSystem>();
}

/// The object, or null after a warning. `what` is "a force" or the like.
Object* requireDynamicBody(World& world, ObjectHandle handle, const std::string& what, Vec3 amount,
                           std::optional<Vec3> point) {
    Object* object = WorldServices::of(world).require(handle, "apply " + what + " to");
    if (object == nullptr) {
        return nullptr;
    }
    const RigidBody* body = std::as_const(*object).find<RigidBody>();
    const char* reason = nullptr;
    if (body == nullptr) {
        reason = "it has no RigidBody";
    } else if (!body->isDynamic()) {
        reason = "it is kinematic";
    } else if (!object->isEnabled()) {
        reason = "it is not enabled";
    } else if (!fitsFloat(amount) || !fitsFloat(point.value_or(Vec3(0)))) {
        reason = "a number is NaN or infinite";
    } else {
        return object;
    }
    world.warn("physics-refused", "cannot apply " + what + " to " + inQuotes(world.idOf(handle)) + ": " + reason);
    return nullptr;
}

} // namespace

void applyForce(World& world, ObjectHandle object, Vec3 newtons, std::optional<Vec3> point) {
    if (requireDynamicBody(world, object, "a force", newtons, point) != nullptr) {
        physicsOf(world).addForce({.object = object, .force = newtons, .point = point});
    }
}

void applyTorque(World& world, ObjectHandle object, Vec3 newtonMetres) {
    if (requireDynamicBody(world, object, "a torque", newtonMetres, std::nullopt) != nullptr) {
        physicsOf(world).addForce({.object = object, .torque = newtonMetres});
    }
}

void applyImpulse(World& world, ObjectHandle object, Vec3 newtonSeconds, std::optional<Vec3> point) {
    Object* target = requireDynamicBody(world, object, "an impulse", newtonSeconds, point);
    if (target == nullptr) {
        return;
    }
    const Vec3 spin = point ? physicsOf(world).angularVelocityFrom(*target, newtonSeconds, *point) : Vec3(0);
    RigidBody& body = *target->find<RigidBody>();
    body.velocity = fromBullet(withinLimit(body.velocity + newtonSeconds / body.mass * body.moveAxes, maxPhysicsSpeed,
                                           *target, velocityLimit));
    body.angularVelocity =
        fromBullet(withinLimit(body.angularVelocity + spin, maxPhysicsSpeed, *target, angularVelocityLimit));
}

std::optional<RayHit> castRay(World& world, Vec3 origin, Vec3 direction, float maxDistance, ObjectHandle ignore) {
    if (!fitsFloat(origin) || !fitsFloat(direction) || direction == Vec3(0) || std::isnan(maxDistance)) {
        world.warn("physics-refused", "cannot cast a ray: it needs a finite origin and a direction");
        return std::nullopt;
    }
    return physicsOf(world).castRay({origin, glm::normalize(DVec3(direction)), maxDistance}, ignore);
}

} // namespace fw
