#pragma once

#include "core/assets/model.h"
#include "core/components/mesh.h"
#include "render/space.h"

namespace fw::gfx {

struct Vertex {
    Vec3 position{0};
    Vec3 normal{0, 1, 0};
    Vec2 uv{0};
    Vec4 color{1}; ///< sRGB.
};

struct Edge {
    Vec3 from;
    Vec3 to;
};
using Edges = std::vector<Edge>;

/// Triangles, anticlockwise from the front.
struct Geometry {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    Edges edges; ///< The few lines that stand for it in a wireframe.
    Extent extent;
    std::shared_ptr<const Geometry> coarse; ///< May be null. Used where it covers only a few pixels.
    /// Of a box: its faces towards +X, +Y and +Z. Mirrored towards the eye, they are all that can be seen of it.
    std::shared_ptr<const Geometry> half;
};

[[nodiscard]] Geometry geometryOf(MeshShape shape);
[[nodiscard]] Geometry geometryOf(const Primitive& primitive);

[[nodiscard]] Edges edgesOf(const Extent& extent);
/// The wireframe of an upright capsule about the origin. With no `straightLength` it is a sphere's.
[[nodiscard]] Edges capsuleEdges(float radius, float straightLength);

} // namespace fw::gfx
