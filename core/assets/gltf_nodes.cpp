#include "core/assets/gltf_data.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cstring>
#include <tuple>

namespace fw {

namespace {

DMat4 localMatrixOf(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) {
        return glm::make_mat4(node.matrix.data());
    }
    DMat4 matrix(1);
    if (node.translation.size() == 3) {
        matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
    }
    if (const auto& turn = node.rotation; turn.size() == 4) {
        matrix *= glm::mat4_cast(glm::normalize(glm::dquat(turn[3], turn[0], turn[1], turn[2])));
    }
    if (node.scale.size() == 3) {
        matrix = glm::scale(matrix, glm::make_vec3(node.scale.data()));
    }
    return matrix;
}

bool hidesItself(const tinygltf::Node& node) {
    const auto* visible = memberOf(extensionOf(node.extensions, "KHR_node_visibility"), "visible");
    return visible != nullptr && visible->IsBool() && !visible->Get<bool>();
}

/// Those of the default scene; in a file without scenes, the nodes that have no parent.
Result<std::vector<int>> rootNodesOf(const tinygltf::Model& gltf) {
    if (!gltf.scenes.empty()) {
        const auto* scene = itemAt(gltf.scenes, std::max(gltf.defaultScene, 0));
        if (scene == nullptr) {
            return failure("scene " + std::to_string(gltf.defaultScene) + " does not exist");
        }
        return scene->nodes;
    }
    std::vector<bool> isChild(gltf.nodes.size());
    for (const tinygltf::Node& node : gltf.nodes) {
        for (const int child : node.children) {
            if (itemAt(gltf.nodes, child) != nullptr) {
                isChild[child] = true;
            }
        }
    }
    std::vector<int> roots;
    for (std::size_t index = 0; index < isChild.size(); ++index) {
        if (!isChild[index]) {
            roots.push_back(static_cast<int>(index));
        }
    }
    return roots;
}

/// A skinned mesh ignores its node. In the bind pose all joints move it alike, so the first stands for all.
Mat4 bindPoseMatrix(const tinygltf::Model& gltf, const tinygltf::Skin& skin,
                    const std::vector<std::optional<DMat4>>& matrices) {
    const auto* joint = skin.joints.empty() ? nullptr : itemAt(matrices, skin.joints.front());
    Mat4 inverseBind(1);
    if (const auto* accessor = itemAt(gltf.accessors, skin.inverseBindMatrices)) {
        const auto bytes = bufferViewBytes(gltf, accessor->bufferView);
        if (bytes && bytes->size() >= sizeof(Mat4) && accessor->byteOffset <= bytes->size() - sizeof(Mat4)) {
            std::memcpy(glm::value_ptr(inverseBind), bytes->data() + accessor->byteOffset, sizeof(Mat4));
        }
    }
    return joint != nullptr && *joint ? Mat4(joint->value_or(DMat4(1))) * inverseBind : Mat4(1);
}

} // namespace

Result<std::vector<PlacedMesh>> placeMeshes(const tinygltf::Model& gltf) {
    const auto roots = rootNodesOf(gltf);
    if (!roots) {
        return roots.error();
    }
    std::vector<std::tuple<int, DMat4, bool>> waiting;
    const auto visitLater = [&](const std::vector<int>& nodes, const DMat4& parent, bool hidden) {
        std::for_each(nodes.rbegin(), nodes.rend(), [&](int node) { waiting.emplace_back(node, parent, hidden); });
    };
    visitLater(*roots, DMat4(1), false);

    std::vector<PlacedMesh> placed;
    std::vector<std::optional<DMat4>> matrices(gltf.nodes.size());
    while (!waiting.empty()) {
        const auto [index, parent, parentHidden] = waiting.back();
        waiting.pop_back();
        const auto* node = itemAt(gltf.nodes, index);
        if (node == nullptr || matrices[index]) {
            return failure("node " + std::to_string(index) +
                           (node == nullptr ? " does not exist" : " has two parents, or is its own ancestor"));
        }
        const DMat4 matrix = parent * localMatrixOf(*node);
        const bool hidden = parentHidden || hidesItself(*node);
        if (node->mesh != -1) {
            if (itemAt(gltf.meshes, node->mesh) == nullptr) {
                return failure("mesh " + std::to_string(node->mesh) + " does not exist");
            }
            placed.push_back({index, node->mesh, Mat4(matrix), hidden});
        }
        matrices[index] = matrix;
        visitLater(node->children, matrix, hidden);
    }
    for (PlacedMesh& mesh : placed) {
        if (const auto* skin = itemAt(gltf.skins, gltf.nodes[mesh.node].skin)) {
            mesh.matrix = bindPoseMatrix(gltf, *skin, matrices);
        }
    }
    return placed;
}

} // namespace fw
