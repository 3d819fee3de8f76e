#pragma once

#include "core/components/camera.h"
#include "core/components/hitbox.h"
#include "core/components/light.h"
#include "core/physics/collider.h"
#include "render/shapes.h"

namespace fw::gfx {

struct MeshLook {
    std::shared_ptr<const Shape> shape;
    Vec3 size{1};
    Vec3 offset{0};
    Rgba color{255};
    std::uint16_t component = 0;

    /// From the shape's space to the world, for an object with that world matrix.
    [[nodiscard]] Mat4 matrixIn(const Mat4& world) const {
        return {world[0] * size.x, world[1] * size.y, world[2] * size.z, world * Vec4(offset, 1)};
    }
};

struct ColliderLook {
    Collider collider;
    MeshLook model; ///< Of a mesh collider that has one.
};

/// The components of an object that can be seen.
struct Outfit {
    std::vector<MeshLook> meshes; ///< Those that are visible.
    Extent extent;                ///< Of the meshes, in the object's space.
    std::vector<Light> lights;
    std::vector<ColliderLook> colliders;
    std::optional<Camera> camera;
    std::optional<Hitbox> hitbox;
    std::optional<float> cullingRadius;
};

/// Reads outfits from components.
class Outfitter {
public:
    /// The registry must outlive it.
    Outfitter(const Registry& registry, std::shared_ptr<Shapes> shapes);

    /// Never null. An entry whose type is empty is passed over.
    [[nodiscard]] std::shared_ptr<const Outfit> read(const std::vector<ComponentData>& components);
    [[nodiscard]] static bool shows(std::string_view componentType);

private:
    template <class Component>
    [[nodiscard]] Component decode(const ComponentData& data) const;
    [[nodiscard]] MeshLook lookOf(const Mesh& mesh);
    [[nodiscard]] ColliderLook lookOf(const Collider& collider, const std::vector<ComponentData>& components);

    const Registry& registry_;
    std::shared_ptr<Shapes> shapes_;
    std::shared_ptr<const Outfit> bare_ = std::make_shared<const Outfit>();
};

} // namespace fw::gfx
