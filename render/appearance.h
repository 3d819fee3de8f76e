#pragma once

#include "core/components/camera.h"
#include "core/components/hitbox.h"
#include "core/components/light.h"
#include "core/physics/collider.h"
#include "render/shapes.h"

namespace fw::gfx {

struct MeshAppearance {
    std::shared_ptr<const Shape> shape;
    Vec3 size{1};
    Vec3 offset{0};
    Rgba color{255};
    std::uint16_t component = 0;
    int layer = 0;         ///< Of those at one depth, the highest is in front.
    bool isBounds = false; ///< It is a box that only stands for something which cannot be drawn.

    /// From the shape's space to the world, for an object with that world matrix.
    [[nodiscard]] Mat4 matrixIn(const Mat4& world) const {
        return {world[0] * size.x, world[1] * size.y, world[2] * size.z, world * Vec4(offset, 1)};
    }
};

struct ColliderAppearance {
    Collider collider;
    MeshAppearance model; ///< Of a mesh collider that has one.
};

/// A collision shape if it is solid, and otherwise the flat bounds of something that cannot be drawn.
struct OutlineAppearance {
    Edges edges;
    Extent extent;
    bool solid = false;
};

/// The components of an object that can be seen.
struct Appearance {
    std::vector<MeshAppearance> meshes; ///< Those that are visible.
    std::vector<OutlineAppearance> outlines;
    Extent extent; ///< Of the meshes and the outlines, in the object's space.
    std::vector<Light> lights;
    Vec3 lightDirection{0, 0, -1}; ///< In the object's space. A trace may give another.
    std::vector<ColliderAppearance> colliders;
    std::optional<Camera> camera;
    Vec3 cameraOffset{0}; ///< On a canvas: from the object to the middle of its view, in pixels.
    std::optional<Hitbox> hitbox;
    std::optional<float> cullingRadius;
    bool canvas = false; ///< The object's space is in pixels, with Y down.
};

/// Reads appearances from components.
class AppearanceReader {
public:
    /// The registry must outlive it. If the components are `traced`, it also reads those that only a trace has.
    AppearanceReader(const Registry& registry, std::shared_ptr<Shapes> shapes, bool traced = false);

    /// Never null. An entry that is disabled, or whose type is empty, is passed over.
    [[nodiscard]] std::shared_ptr<const Appearance> read(const std::vector<ComponentData>& components,
                                                         bool canvas = false);
    [[nodiscard]] static bool shows(std::string_view componentType);

private:
    template <class Component>
    [[nodiscard]] Component decode(const ComponentData& data) const;
    [[nodiscard]] std::optional<Camera> cameraOf(const ComponentData& data, bool canvas) const;
    [[nodiscard]] MeshAppearance appearanceOf(const Mesh& mesh);
    [[nodiscard]] ColliderAppearance appearanceOf(const Collider& collider,
                                                  const std::vector<ComponentData>& components);

    const Registry& registry_;
    std::shared_ptr<Shapes> shapes_;
    bool traced_;
    std::shared_ptr<const Appearance> empty_ = std::make_shared<const Appearance>();
};

} // namespace fw::gfx
