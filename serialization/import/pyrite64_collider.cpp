// Pyrite64's Collider, whose meaning changed when it gained rigid bodies.

#include "serialization/import/pyrite64_components.h"

#include <glm/matrix.hpp>

namespace fw {

void Pyrite64Converter::addCollider(SceneObject& object, const Pyrite64Component& source, DVec3 scale,
                                    const DMat4& matrix) {
    using enum ColliderShape;
    constexpr int pyramid = 5;
    const OverrideScope& scope = source.scope;
    const JsonNode& data = source.data();
    Collider collider;
    collider.shape = pickByType(source, std::array{Box, Sphere, Cylinder, Capsule, Cone, Cone});
    const DVec3 size = glm::abs(scope.vector(data, "halfExtend") * scale) * (2 * units_.metres);
    const DVec3 offset = scope.vector(data, "offset") * units_.metres;
    // A newer version gives its own meaning to a collider in an old prefab.
    if (!units_.hasRigidBodies && data["isFixed"] && glm::determinant(glm::dmat3(matrix)) != 0) {
        placeEarlyCollider(collider, size, offset, matrix);
        draft_.count("Colliders that scripts could push about, made static",
                     !scope.flag(data, "isFixed") && !scope.flag(data, "isTrigger"));
    } else {
        collider.size = size;
        collider.offset = offset * scale;
        if (collider.shape == Capsule) { // In Pyrite64 the height leaves out the caps.
            collider.size.y += std::max(collider.size.x, collider.size.z);
        }
    }
    collider.trigger = scope.flag(data, "isTrigger");
    collider.friction = static_cast<float>(scope.number(data, "friction", collider.friction));
    collider.bounce = static_cast<float>(scope.number(data, "bounce"));
    draft_.add(object, collider);
    draft_.count("Pyramid colliders made cones", scope.number(data, "type") == pyramid);
    draft_.count("Collision masks left out", data["maskRead"] ? 1 : 0);
}

// It lies along the world's axes: the object neither turns it, nor turns or scales its offset. Whatever is not a box
// collides as a sphere, as wide as it is high.
void Pyrite64Converter::placeEarlyCollider(Collider& collider, DVec3 size, DVec3 offset, const glm::dmat3& axes) {
    const DVec3 lengths(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    const DVec3 worldSize = size * lengths;
    const double worldLength = std::max({lengths.x, lengths.y, lengths.z});
    const auto rounded = [&](DVec3 local) { return draft_.rounded({local}, worldLength).position; };
    collider.offset = rounded(glm::inverse(axes) * offset);
    if (collider.shape != ColliderShape::Box) {
        draft_.count("Cylinder colliders made spheres, as which this version of Pyrite64 runs them",
                     collider.shape != ColliderShape::Sphere);
        collider.shape = ColliderShape::Sphere;
        collider.size = rounded(worldSize.y / lengths);
        return;
    }
    bool squareToWorld = true;
    DVec3 alongWorld(0);
    for (int axis = 0; axis < 3; ++axis) {
        const DVec3 direction = glm::abs(axes[axis]) / lengths[axis];
        squareToWorld = squareToWorld && direction.x + direction.y + direction.z < 1.001;
        alongWorld[axis] = glm::dot(glm::round(direction), worldSize) / lengths[axis];
    }
    collider.size = squareToWorld ? rounded(alongWorld) : size;
    draft_.count("Box colliders turned with their object, which this version of Pyrite64 does not do", !squareToWorld);
}

} // namespace fw
