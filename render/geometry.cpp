#include "render/geometry.h"

#include <glm/glm.hpp>

#include <cmath>
#include <numbers>

namespace fw::gfx {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr Vec3 alongX{1, 0, 0};
constexpr Vec3 alongY{0, 1, 0};
constexpr Vec3 alongZ{0, 0, 1};
constexpr int fineSlices = 32;
constexpr int coarseSlices = 8;

/// The height of each of a capsule's ends. It has to fill a cube, so they are round at a scale of (1, 2, 1).
constexpr float capsuleEnd = 0.25F;

float fraction(int part, int whole) {
    return static_cast<float>(part) / static_cast<float>(whole);
}

void addFace(Geometry& geometry, Vec3 centre, Vec3 right, Vec3 up) {
    const auto first = static_cast<std::uint32_t>(geometry.vertices.size());
    for (const Vec2 uv : {Vec2(0, 1), Vec2(1, 1), Vec2(1, 0), Vec2(0, 0)}) {
        geometry.vertices.push_back({centre + right * (uv.x - 0.5F) + up * (0.5F - uv.y), glm::cross(right, up), uv});
    }
    geometry.indices.insert(geometry.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
}

/// A point of the outline that a lathe turns about Y: x is the distance from the axis.
struct ProfilePoint {
    Vec2 position;
    Vec2 normal;
};
using Profile = std::vector<ProfilePoint>; ///< From the top down.

Geometry lathe(const Profile& profile, int slices) {
    Geometry geometry;
    for (const ProfilePoint& point : profile) {
        for (int slice = 0; slice <= slices; ++slice) {
            const float around = fraction(slice, slices);
            const Vec3 outward(-std::sin(around * 2 * pi), 0, -std::cos(around * 2 * pi));
            geometry.vertices.push_back({outward * point.position.x + alongY * point.position.y,
                                         outward * point.normal.x + alongY * point.normal.y,
                                         {around, 0.5F - point.position.y}});
        }
    }
    const auto stride = static_cast<std::uint32_t>(slices + 1);
    for (std::uint32_t ring = 0; ring + 1 < profile.size(); ++ring) {
        for (std::uint32_t top = ring * stride; top + 1 < (ring + 1) * stride; ++top) {
            const std::uint32_t low = top + stride;
            geometry.indices.insert(geometry.indices.end(), {top, low, low + 1, top, low + 1, top + 1});
        }
    }
    return geometry;
}

Profile roundedProfile(float endHeight, int slices) {
    Profile profile;
    const int steps = slices / 4;
    for (const float side : {1.0F, -1.0F}) {
        for (int step = 0; step <= steps; ++step) {
            const float angle = (fraction(step, steps) + (side > 0 ? 0.0F : 1.0F)) * pi / 2;
            const Vec2 round(std::sin(angle), std::cos(angle));
            profile.push_back({{round.x * 0.5F, round.y * endHeight + side * (0.5F - endHeight)},
                               glm::normalize(round / Vec2(0.5F, endHeight))});
        }
    }
    return profile;
}

Geometry latheShape(MeshShape shape, int slices) {
    if (shape != MeshShape::Cylinder) {
        return lathe(roundedProfile(shape == MeshShape::Sphere ? 0.5F : capsuleEnd, slices), slices);
    }
    return lathe({{{0, 0.5F}, {0, 1}},
                  {{0.5F, 0.5F}, {0, 1}},
                  {{0.5F, 0.5F}, {1, 0}},
                  {{0.5F, -0.5F}, {1, 0}},
                  {{0.5F, -0.5F}, {0, -1}},
                  {{0, -0.5F}, {0, -1}}},
                 slices);
}

void addHalfEllipse(Edges& edges, Vec3 centre, Vec3 start, Vec3 bulge) {
    constexpr int steps = 12;
    const auto point = [&](int step) {
        const float angle = fraction(step, steps) * pi;
        return centre + start * std::cos(angle) + bulge * std::sin(angle);
    };
    for (int step = 0; step < steps; ++step) {
        edges.push_back({point(step), point(step + 1)});
    }
}

/// Of a cylinder with a dome on each end.
Edges latheEdges(float radius, float straightLength, float endHeight) {
    Edges edges;
    for (const float side : {1.0F, -1.0F}) {
        const Vec3 centre = alongY * (side * straightLength / 2);
        if (side > 0 || straightLength > 0) {
            addHalfEllipse(edges, centre, alongX * radius, alongZ * radius);
            addHalfEllipse(edges, centre, alongX * radius, alongZ * -radius);
        }
        for (const Vec3 across : {alongX * (side * radius), alongZ * (side * radius)}) {
            if (endHeight > 0) {
                addHalfEllipse(edges, centre, across, alongY * (side * endHeight));
            }
            if (straightLength > 0) {
                edges.push_back({across + centre, across - centre});
            }
        }
    }
    return edges;
}

Geometry boxGeometry() {
    Geometry box;
    for (const Vec3 normal : {alongX, -alongX, alongZ, -alongZ}) {
        addFace(box, normal * 0.5F, glm::cross(alongY, normal), alongY);
    }
    addFace(box, alongY * 0.5F, alongX, -alongZ);
    addFace(box, alongY * -0.5F, alongX, alongZ);
    return box;
}

Geometry halfBoxGeometry() {
    Geometry half;
    addFace(half, alongX * 0.5F, alongY, alongZ);
    addFace(half, alongY * 0.5F, alongZ, alongX);
    addFace(half, alongZ * 0.5F, alongX, alongY);
    return half;
}

void measure(Geometry& geometry) {
    for (const Vertex& vertex : geometry.vertices) {
        geometry.extent.add(vertex.position);
    }
    if (geometry.edges.empty()) {
        geometry.edges = edgesOf(geometry.extent);
    }
}

} // namespace

Geometry geometryOf(MeshShape shape) {
    Geometry geometry;
    if (shape == MeshShape::Box) {
        geometry = boxGeometry();
        geometry.half = std::make_shared<const Geometry>(halfBoxGeometry());
    } else if (shape == MeshShape::Plane || shape == MeshShape::Quad) {
        addFace(geometry, Vec3(0), alongX, shape == MeshShape::Plane ? -alongZ : alongY);
    } else {
        const float end = shape == MeshShape::Sphere ? 0.5F : (shape == MeshShape::Capsule ? capsuleEnd : 0);
        geometry = latheShape(shape, fineSlices);
        geometry.coarse = std::make_shared<const Geometry>(latheShape(shape, coarseSlices));
        geometry.edges = latheEdges(0.5F, 1 - 2 * end, end);
    }
    measure(geometry);
    return geometry;
}

Geometry geometryOf(const Primitive& primitive) {
    Geometry geometry;
    geometry.vertices.reserve(primitive.positions.size());
    for (std::size_t index = 0; index < primitive.positions.size(); ++index) {
        const Vec4 linear = glm::clamp(primitive.colors[index] * primitive.baseColor, 0.0F, 1.0F);
        const Vec4 color(glm::pow(Vec3(linear), Vec3(1 / 2.2F)), linear.a);
        geometry.vertices.push_back(
            {primitive.positions[index], primitive.normals[index], primitive.uvs[index], color});
    }
    geometry.indices = primitive.indices;
    measure(geometry);
    return geometry;
}

Edges edgesOf(const Extent& extent) {
    Edges edges;
    const auto corners = extent.corners();
    for (unsigned corner = 0; corner < corners.size(); ++corner) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((corner & axis) == 0 && corners[corner] != corners[corner | axis]) {
                edges.push_back({corners[corner], corners[corner | axis]});
            }
        }
    }
    return edges;
}

Edges capsuleEdges(float radius, float straightLength) {
    return latheEdges(radius, straightLength, radius);
}

} // namespace fw::gfx
