#include "core/physics/collider.h"

#include <glm/common.hpp>

#include <algorithm>

namespace fw {

std::span<const std::string_view> namesOf(ColliderShape) {
    static constexpr std::array<std::string_view, 6> names{"box", "sphere", "capsule", "mesh", "cylinder", "cone"};
    return names;
}

Vec3 Collider::scaledSize(Vec3 worldScale) const {
    const Vec3 box = glm::abs(size * worldScale);
    const float width = std::max(box.x, box.z);
    switch (shape) {
    case ColliderShape::Sphere:
        return Vec3(std::max(width, box.y));
    case ColliderShape::Capsule:
        return {width, std::max(width, box.y), width};
    case ColliderShape::Cylinder:
    case ColliderShape::Cone:
        return {width, box.y, width};
    default:
        return box;
    }
}

ComponentBuilder Collider::describe() {
    return component(
               "Collider", property("shape", &Collider::shape).help("A capsule, cylinder or cone stands along Y"),
               property("size", &Collider::size).help("The box that the shape fills; for a mesh, a scale"),
               property("offset", &Collider::offset).help("The shape's centre, from the object's origin"),
               property("trigger", &Collider::trigger).help("Reports what touches it, but stops nothing"),
               property("file", &Collider::file)
                   .onlyWith("shape", "mesh")
                   .extensions({"gltf", "glb"})
                   .help("The model of a mesh shape; if empty, the object's Mesh is used"),
               property("part", &Collider::part)
                   .onlyWith("file")
                   .atLeast(-1)
                   .help("Which mesh of the model; -1 is all of it"),
               property("friction", &Collider::friction).range(0, 10).help("Its grip; a RigidBody's own replaces it"),
               property("bounce", &Collider::bounce).range(0, 1).help("The share of speed that a hit gives back"))
        .help("A shape for rigid bodies to hit. It belongs to the nearest RigidBody on its object or above it, and is "
              "static without one.")
        .category("Physics");
}

} // namespace fw
