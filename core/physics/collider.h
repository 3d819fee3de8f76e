#pragma once

#include <framewalk/component.h>

namespace fw {

/// All but `Mesh` fill the box of the collider's `size`. A capsule, cylinder or cone stands along Y.
enum class ColliderShape : std::uint8_t { Box, Sphere, Capsule, Mesh, Cylinder, Cone };
[[nodiscard]] std::span<const std::string_view> namesOf(ColliderShape);

struct Collider {
    ColliderShape shape = ColliderShape::Box;
    Vec3 size{1}; ///< For a mesh, a scale.
    Vec3 offset{0};
    bool trigger = false;
    FilePath file; ///< Of a mesh. If empty, that of the object's first Mesh, with its part, size and offset.
    int part = -1;
    float friction = 0.5F;
    float bounce = 0;

    /// The box that the shape really fills at that world scale: round shapes stay round, at their widest.
    [[nodiscard]] Vec3 scaledSize(Vec3 worldScale) const;

    [[nodiscard]] bool usesMesh() const { return shape == ColliderShape::Mesh && file.path.empty(); }

    bool operator==(const Collider&) const = default;
    static ComponentBuilder describe();
};

} // namespace fw
