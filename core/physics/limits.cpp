#include "core/physics/limits.h"

#include "core/base/transform_math.h"
#include "core/physics/physics_system.h"

namespace fw {

namespace {

/// The quantity that is past the limit, and the bound that is used in its place.
std::pair<const char*, const char*> wordsForLimit(PhysicsLimit limit) {
    switch (limit) {
    case PhysicsLimit::MinSize:
        return {"collider's size", "at least 1 mm along each axis"};
    case PhysicsLimit::MaxSize:
        return {"collider's size", "at most 100 km along each axis"};
    case PhysicsLimit::Position:
        return {"position", "at most 100,000 km from the origin along each axis"};
    case PhysicsLimit::Velocity:
        return {"velocity", "at most 100 km/s along each axis"};
    case PhysicsLimit::AngularVelocity:
        return {"angular velocity", "at most 100,000°/s about each axis"};
    case PhysicsLimit::DynamicAngularVelocity:
        return {"angular velocity", "at most 100,000 rad/s about each axis"};
    case PhysicsLimit::Acceleration:
        return {"acceleration by gravity or a force", "at most 100 km/s² along each axis"};
    case PhysicsLimit::Torque:
        return {"torque", "at most 100,000 N·m for each kg about each axis"};
    case PhysicsLimit::MinMass:
        return {"mass", "at least 1 mg"};
    case PhysicsLimit::MaxMass:
        break;
    }
    return {"mass", "at most 1e12 kg"};
}

} // namespace

void LimitWarnings::report(const Object& object, PhysicsLimit limit) {
    if (reported_.emplace(object.handle().generation, limit).second && isFinite(object.worldMatrix())) {
        WorldServices& services = WorldServices::of(object.world());
        const auto [quantity, bound] = wordsForLimit(limit);
        services.warn("physics-limit",
                      services.quote(object.handle()) + " is past a limit of physics, which takes its " + quantity +
                          " as " + bound,
                      object.handle());
    }
}

void reportLimit(const Object& object, PhysicsLimit limit) {
    WorldServices::of(object.world()).system<PhysicsSystem>().limitWarnings().report(object, limit);
}

btVector3 withinLimit(Vec3 vector, float bound, const Object& object, PhysicsLimit limit) {
    const btVector3 bounded = toBullet(vector, bound);
    if (fromBullet(bounded) != vector) [[unlikely]] {
        reportLimit(object, limit);
    }
    return bounded;
}

btTransform frameOf(const Object& object, const Pose& pose) {
    return btTransform(toBullet(pose.rotation),
                       withinLimit(pose.position, maxPhysicsDistance, object, PhysicsLimit::Position));
}

} // namespace fw
