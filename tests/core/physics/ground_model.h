#pragma once

#include "tests/support/files.h"

#include <framewalk/transform.h>

#include <vector>

namespace fw::test {

/// Writes a model with three corners for each triangle, and returns a Collider of it.
inline std::string meshCollider(TempFolder& folder, const std::vector<Vec3>& corners) {
    const std::size_t bytes = corners.size() * sizeof(Vec3);
    folder.write("mesh.bin", {reinterpret_cast<const char*>(corners.data()), bytes});
    const std::string length = R"("byteLength": )" + std::to_string(bytes);
    const auto file = folder.write("mesh.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "bufferViews": [{"buffer": 0, )" + length + R"(}], "buffers": [{"uri": "mesh.bin", )" +
                                                    length + R"(}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": )" +
                                                    std::to_string(corners.size()) + "}]}");
    return R"({"type": "Collider", "shape": "mesh", "file": ")" + file.generic_string() + "\"}";
}

/// Adds the two triangles of a parallelogram, wound against each other.
inline void addQuad(std::vector<Vec3>& corners, Vec3 origin, Vec3 along, Vec3 across) {
    const Vec3 opposite = origin + along + across;
    corners.insert(corners.end(), {origin, origin + along, opposite, origin, origin + across, opposite});
}

/// Flat from −4 to 20 along X and from −4 to 4 along Z, in rows that are shifted like bricks.
inline std::vector<Vec3> pavement(float cell) {
    std::vector<Vec3> corners;
    for (int row = 0; row < static_cast<int>(8 / cell); ++row) {
        for (int column = 0; column < static_cast<int>(24 / cell); ++column) {
            addQuad(corners, Vec3(column + row % 2 * 0.3, 0, row) * cell - Vec3(4, 0, 4), {cell, 0, 0}, {0, 0, cell});
        }
    }
    return corners;
}

} // namespace fw::test
