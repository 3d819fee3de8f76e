#include "core/physics/limits.h"

#include "core/base/transform_math.h"
#include "core/physics/physics_system.h"

namespace fw {

void reportLimit(const Object& object, const PhysicsLimit& limit) {
    WorldServices& services = WorldServices::of(object.world());
    if (services.system<PhysicsSystem>().isFirstReport(object, limit) && isFinite(object.worldMatrix())) {
        services.reporter().warn("physics-limit",
                                 services.quote(object.handle()) + " is past a limit of physics, which takes its " +
                                     limit.quantity + " as " + limit.bound,
                                 object.handle());
    }
}

btVector3 withinLimit(Vec3 vector, float bound, const Object& object, const PhysicsLimit& limit) {
    const btVector3 bounded = toBullet(vector, bound);
    if (fromBullet(bounded) != vector) [[unlikely]] {
        reportLimit(object, limit);
    }
    return bounded;
}

btTransform frameOf(const Object& object, const Pose& pose) {
    return btTransform(toBullet(pose.rotation), withinLimit(pose.position, maxPhysicsDistance, object, positionLimit));
}

} // namespace fw
