#pragma once

#include <framewalk/component.h>

namespace fw {

/// Each fills the cube of side 1 about the origin. A plane lies in XZ and faces up; a quad lies in XY and faces +Z.
enum class MeshShape : std::uint8_t { Box, Sphere, Capsule, Cylinder, Plane, Quad };
[[nodiscard]] std::span<const std::string_view> namesOf(MeshShape);

struct Mesh {
    MeshShape shape = MeshShape::Box;
    FilePath file;
    int part = -1;
    Color color;
    FilePath texture;
    std::string tiles;
    Vec3 size{1};
    Vec3 offset{0};
    bool visible = true;

    void draw(Object& self) const;
    static ComponentBuilder describe();
};

} // namespace fw
