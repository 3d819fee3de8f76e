#include "core/assets/gltf_data.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace fw {

namespace {

/// Leaves room to multiply two coordinates without overflow.
constexpr float maxCoordinate = 1e15F;

/// Adds each morph target's share to the values of an attribute.
Result<void> applyMorphs(const tinygltf::Model& gltf, const tinygltf::Primitive& source, const std::string& name,
                         const std::vector<double>& weights, std::vector<Vec4>& values) {
    for (std::size_t target = 0; target < std::min(weights.size(), source.targets.size()); ++target) {
        const auto found = source.targets[target].find(name);
        if (weights[target] == 0 || found == source.targets[target].end()) {
            continue;
        }
        const auto shifts = readVectors(gltf, found->second);
        if (!shifts || shifts->size() != values.size()) {
            return shifts ? failure(name + " and its morph target differ in length") : shifts.error();
        }
        const bool hasFourth = gltf.accessors[found->second].type == TINYGLTF_TYPE_VEC4;
        const DVec4 share = DVec4(1, 1, 1, hasFourth ? 1 : 0) * std::clamp(weights[target], -1e15, 1e15);
        constexpr double largest = std::numeric_limits<float>::max();
        for (std::size_t at = 0; at < values.size(); ++at) {
            values[at] = glm::clamp(DVec4(values[at]) + DVec4((*shifts)[at]) * share, -largest, largest);
        }
    }
    return {};
}

/// Empty if the primitive has no such attribute.
Result<std::vector<Vec4>> readAttribute(const tinygltf::Model& gltf, const tinygltf::Primitive& source,
                                        const std::string& name, const std::vector<double>& weights,
                                        std::optional<std::size_t> vertexCount) {
    const auto found = source.attributes.find(name);
    if (found == source.attributes.end()) {
        return std::vector<Vec4>();
    }
    auto values = readVectors(gltf, found->second);
    if (!values) {
        return values;
    }
    if (vertexCount && values->size() != *vertexCount) {
        return failure(name + " and POSITION differ in length");
    }
    if (const auto morphed = applyMorphs(gltf, source, name, weights, *values); !morphed) {
        return morphed.error();
    }
    return values;
}

Result<std::vector<std::uint32_t>> readCorners(const tinygltf::Model& gltf, const tinygltf::Primitive& source,
                                               std::size_t vertexCount) {
    if (source.indices == -1) {
        std::vector<std::uint32_t> corners(vertexCount);
        std::iota(corners.begin(), corners.end(), 0U);
        return corners;
    }
    auto corners = readIndices(gltf, source.indices);
    if (corners && std::any_of(corners->begin(), corners->end(), [&](auto index) { return index >= vertexCount; })) {
        return failure("accessor " + std::to_string(source.indices) + ": an index is past the last vertex");
    }
    return corners;
}

std::vector<std::uint32_t> triangulate(std::vector<std::uint32_t> corners, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        corners.resize(corners.size() / 3 * 3);
        return corners;
    }
    std::vector<std::uint32_t> triangles;
    for (std::size_t at = 0; at + 2 < corners.size(); ++at) {
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
            triangles.insert(triangles.end(), {corners[at], corners[at + 1 + at % 2], corners[at + 2 - at % 2]});
        } else if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            triangles.insert(triangles.end(), {corners[at + 1], corners[at + 2], corners[0]});
        }
    }
    return triangles;
}

Vec3 unitOrUp(DVec3 direction) {
    const double length = glm::length(direction);
    return length > 0 && std::isfinite(length) ? Vec3(direction / length) : Vec3(0, 1, 0);
}

/// glTF asks for flat shading where normals are missing, so each corner needs a vertex of its own.
Primitive withFlatNormals(const Primitive& shared) {
    Primitive flat;
    for (const std::uint32_t index : shared.indices) {
        flat.indices.push_back(static_cast<std::uint32_t>(flat.positions.size()));
        flat.positions.push_back(shared.positions[index]);
        flat.uvs.push_back(shared.uvs[index]);
        flat.colors.push_back(shared.colors[index]);
    }
    for (std::size_t at = 0; at < flat.positions.size(); at += 3) {
        const DVec3 first = flat.positions[at];
        const DVec3 normal = glm::cross(DVec3(flat.positions[at + 1]) - first, DVec3(flat.positions[at + 2]) - first);
        flat.normals.insert(flat.normals.end(), 3, unitOrUp(normal));
    }
    return flat;
}

Result<void> placeVertices(Primitive& primitive, const std::vector<Vec4>& positions, const std::vector<Vec4>& normals,
                           const Mat4& matrix) {
    for (const Vec4& position : positions) {
        primitive.positions.emplace_back(matrix * Vec4(Vec3(position), 1));
        if (!glm::all(glm::lessThan(glm::abs(primitive.positions.back()), Vec3(maxCoordinate)))) {
            return failure("a vertex lies too far from the origin");
        }
    }
    const glm::dmat3 linear{DMat4(matrix)};
    const glm::dmat3 normalMatrix = glm::transpose(glm::inverse(linear));
    for (const Vec4& normal : normals) {
        primitive.normals.push_back(unitOrUp(normalMatrix * DVec3(normal)));
    }
    if (glm::determinant(linear) < 0) {
        for (std::size_t at = 0; at < primitive.indices.size(); at += 3) {
            std::swap(primitive.indices[at + 1], primitive.indices[at + 2]);
        }
    }
    return {};
}

} // namespace

Result<Primitive> readPrimitive(const tinygltf::Model& gltf, const tinygltf::Primitive& source, const Mat4& matrix,
                                const std::vector<double>& weights) {
    const auto positions = readAttribute(gltf, source, "POSITION", weights, std::nullopt);
    if (!positions) {
        return positions.error();
    }
    const std::size_t count = positions->size();
    if (count == 0) {
        return Primitive();
    }
    const std::string uvName = "TEXCOORD_" + std::to_string(textureCoordinateSet(gltf, source.material));
    const auto normals = readAttribute(gltf, source, "NORMAL", weights, count);
    const auto uvs = readAttribute(gltf, source, uvName, weights, count);
    const auto colors = readAttribute(gltf, source, "COLOR_0", weights, count);
    for (const auto* attribute : {&normals, &uvs, &colors}) {
        if (!*attribute) {
            return attribute->error();
        }
    }
    auto corners = readCorners(gltf, source, count);
    if (!corners) {
        return corners.error();
    }

    Primitive primitive;
    primitive.indices = triangulate(std::move(*corners), source.mode);
    if (const auto placed = placeVertices(primitive, *positions, *normals, matrix); !placed) {
        return placed.error();
    }
    for (const Vec4& uv : *uvs) {
        primitive.uvs.emplace_back(uv);
    }
    primitive.uvs.resize(count, Vec2(0));
    for (const Vec4& color : *colors) {
        primitive.colors.push_back(glm::clamp(color, 0.0F, 1.0F));
    }
    primitive.colors.resize(count, Vec4(1));
    if (normals->empty()) {
        return withFlatNormals(primitive);
    }
    return primitive;
}

} // namespace fw
