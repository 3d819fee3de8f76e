#include "editor/model/document/placement.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/transform_math.h"

#include <cmath>
#include <glm/glm.hpp>

namespace fw {
namespace {

constexpr double matrixNoise = 1e-9;

/// Takes the noise of matrix arithmetic off, so that the file gets 2 and not 1.9999999999999998.
DVec3 withoutNoise(DVec3 fresh, DVec3 typed) {
    for (int axis = 0; axis < 3; ++axis) {
        const bool same = std::abs(fresh[axis] - typed[axis]) < matrixNoise;
        fresh[axis] = same ? typed[axis] : std::round(fresh[axis] * 1e9) / 1e9 + 0.0; // Adding 0 turns −0 into 0.
    }
    return fresh;
}

bool onlyTranslates(const DMat4& matrix) {
    const DMat4 identity(1);
    return glm::distance(matrix[0], identity[0]) + glm::distance(matrix[1], identity[1]) +
               glm::distance(matrix[2], identity[2]) <
           matrixNoise;
}

} // namespace

Result<void> checkPlace(const ObjectTree& tree, const Place& place, std::size_t levels) {
    const ObjectNode* parent = place.parent.empty() ? &tree.root() : tree.find(place.parent);
    if (parent == nullptr) {
        return failure("There is no object " + inQuotes(place.parent) + ".");
    }
    if (parent->member) {
        return failure(inQuotes(parent->object.displayName()) +
                       " is part of a prefab instance and takes no children. Edit the prefab, or unpack the instance.");
    }
    for (; parent->parent != nullptr; parent = parent->parent) {
        ++levels;
    }
    if (levels > limits::hierarchyDepth) {
        return failure("A hierarchy is at most " + countText(limits::hierarchyDepth) + " deep.");
    }
    return {};
}

std::vector<Slot> slotsAt(const ObjectTree& tree, const std::vector<ObjectId>& ids, const Place& place) {
    const ObjectNode& parent = place.parent.empty() ? tree.root() : *tree.find(place.parent);
    const ObjectNode* before = tree.find(place.before);
    std::size_t gap = before != nullptr && before->parent == &parent ? before->row : parent.children.size();
    while (gap < parent.children.size() && parent.children[gap]->member) {
        ++gap;
    }
    std::size_t row = gap;
    for (const ObjectId& id : ids) {
        const ObjectNode* moving = tree.find(id);
        row -= moving != nullptr && moving->parent == &parent && moving->row < gap ? 1 : 0;
    }
    std::vector<Slot> places;
    places.reserve(ids.size());
    for (const ObjectId& id : ids) {
        places.push_back({id, place.parent, row++});
    }
    return places;
}

Place placeAfter(const ObjectNode& node) {
    const auto& siblings = node.parent->children;
    return {node.object.parent, node.row + 1 < siblings.size() ? siblings[node.row + 1]->object.id : ObjectId{}};
}

bool looksAlike(const DMat4& first, const DMat4& second) {
    for (int column = 0; column < 4; ++column) {
        if (glm::distance(first[column], second[column]) > 1e-4 * glm::length(first[column])) {
            return false;
        }
    }
    return true;
}

SceneTransform keepInWorld(const SceneTransform& local, const DMat4& oldParent, const DMat4& newParent) {
    const DMat4 shift = glm::inverse(newParent) * oldParent;
    SceneTransform moved = local;
    if (onlyTranslates(shift)) {
        moved.position += DVec3(shift[3]);
    } else {
        moved = decompose(shift * toMatrix(local));
    }
    if (!fitsFloat(moved)) {
        return local; // Under a parent of scale 0 no transform would do.
    }
    return {withoutNoise(moved.position, local.position), withoutNoise(moved.rotation, local.rotation),
            withoutNoise(moved.scale, local.scale)};
}

} // namespace fw
