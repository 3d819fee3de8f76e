#include "core/physics/bounds_tree.h"

#include <glm/glm.hpp>

#include <algorithm>

namespace fw {

namespace {

Bounds around(const Bounds& first, const Bounds& second) {
    return {glm::min(first.min, second.min), glm::max(first.max, second.max)};
}

float edgeSumOf(const Bounds& box) {
    const Vec3 size = box.max - box.min;
    return size.x + size.y + size.z;
}

/// How far along the ray it enters the box; NaN if it does not.
double entryInto(const Bounds& box, const Ray& ray, const DVec3& inverseDirection) {
    double enters = 0;
    double leaves = ray.reach;
    for (int axis = 0; axis < 3; ++axis) {
        const double first = (box.min[axis] - ray.origin[axis]) * inverseDirection[axis];
        const double second = (box.max[axis] - ray.origin[axis]) * inverseDirection[axis];
        enters = std::max(enters, std::min(first, second));
        leaves = std::min(leaves, std::max(first, second));
    }
    return enters <= leaves && std::isfinite(enters) ? enters : std::numeric_limits<double>::quiet_NaN();
}

} // namespace

void BoundsTree::set(std::uint32_t key, const Bounds& box) {
    leafByKey_.resize(std::max<std::size_t>(leafByKey_.size(), key + 1), none);
    Index& leaf = leafByKey_[key];
    // The padding around a box covers rounding, and lets it move a little without a change to the tree.
    const Vec3 padding = (box.max - box.min) * 0.1F + glm::max(glm::abs(box.min), glm::abs(box.max)) * 1e-6F + 1e-3F;
    const Bounds padded{box.min - padding, box.max + padding};
    if (leaf == none) {
        leaf = allocate();
        nodes_[leaf].key = key;
    } else if (const Bounds& kept = nodes_[leaf].box; glm::all(glm::lessThan(kept.min, box.min)) &&
                                                      glm::all(glm::lessThan(box.max, kept.max)) &&
                                                      edgeSumOf(kept) < 2 * edgeSumOf(padded)) {
        return;
    } else {
        detach(leaf);
    }
    nodes_[leaf].box = padded;
    waiting_.push_back(key);
}

void BoundsTree::erase(std::uint32_t key) {
    if (key < leafByKey_.size() && leafByKey_[key] != none) {
        detach(leafByKey_[key]);
        free_.push_back(std::exchange(leafByKey_[key], none));
    }
}

void BoundsTree::along(const Ray& ray, const std::function<void(std::uint32_t)>& visit) {
    insertWaiting();
    const DVec3 inverseDirection = 1.0 / ray.direction;
    const auto entryOf = [&](Index node) {
        return std::pair(node, entryInto(nodes_[node].box, ray, inverseDirection));
    };
    stack_.clear();
    if (root_ != none) {
        stack_.push_back(entryOf(root_));
    }
    while (!stack_.empty()) {
        const auto [index, distance] = stack_.back();
        stack_.pop_back();
        if (!(distance <= ray.reach)) {
            continue;
        }
        if (const Node& node = nodes_[index]; node.leafCount == 1) {
            visit(node.key);
        } else {
            const auto first = entryOf(node.children[0]);
            const auto second = entryOf(node.children[1]);
            stack_.push_back(first.second < second.second ? second : first);
            stack_.push_back(first.second < second.second ? first : second);
        }
    }
}

BoundsTree::Index BoundsTree::allocate() {
    if (free_.empty()) {
        nodes_.emplace_back();
        return static_cast<Index>(nodes_.size() - 1);
    }
    const Index index = free_.back();
    free_.pop_back();
    nodes_[index] = {};
    return index;
}

BoundsTree::Index& BoundsTree::linkTo(Index node) {
    if (nodes_[node].parent == none) {
        return root_;
    }
    auto& siblings = nodes_[nodes_[node].parent].children;
    return siblings[0] == node ? siblings[0] : siblings[1];
}

void BoundsTree::refit(Index node) {
    const Node& first = nodes_[nodes_[node].children[0]];
    const Node& second = nodes_[nodes_[node].children[1]];
    nodes_[node].box = around(first.box, second.box);
    nodes_[node].leafCount = first.leafCount + second.leafCount;
}

/// Refits it and its ancestors, and builds the highest unbalanced one again.
void BoundsTree::refitFrom(Index node) {
    Index unbalanced = none;
    for (; node != none; node = nodes_[node].parent) {
        refit(node);
        const auto [first, second] = nodes_[node].children;
        if (std::max(nodes_[first].leafCount, nodes_[second].leafCount) > nodes_[node].leafCount * 3 / 4 + 1) {
            unbalanced = node;
        }
    }
    if (unbalanced == none) {
        return;
    }
    const Index parent = nodes_[unbalanced].parent;
    const bool isFirst = parent != none && nodes_[parent].children[0] == unbalanced;
    std::vector<Index> leaves;
    collectLeaves(unbalanced, leaves);
    const Index rebuilt = build(leaves, parent);
    (parent == none ? root_ : nodes_[parent].children[isFirst ? 0 : 1]) = rebuilt;
}

void BoundsTree::insert(Index leaf) {
    const Bounds box = nodes_[leaf].box;
    const auto growthOf = [&](Index node) {
        return edgeSumOf(around(nodes_[node].box, box)) - edgeSumOf(nodes_[node].box);
    };
    Index sibling = root_;
    while (nodes_[sibling].leafCount > 1) {
        const auto [first, second] = nodes_[sibling].children;
        sibling = growthOf(first) < growthOf(second) ? first : second;
    }
    const Index branch = allocate();
    linkTo(sibling) = branch;
    nodes_[branch].parent = nodes_[sibling].parent;
    nodes_[branch].children = {sibling, leaf};
    nodes_[sibling].parent = nodes_[leaf].parent = branch;
    refitFrom(branch);
}

void BoundsTree::detach(Index leaf) {
    const Index branch = std::exchange(nodes_[leaf].parent, none);
    if (branch == none) {
        root_ = root_ == leaf ? none : root_;
        return;
    }
    const auto [first, second] = nodes_[branch].children;
    const Index sibling = first == leaf ? second : first;
    linkTo(branch) = sibling;
    nodes_[sibling].parent = nodes_[branch].parent;
    free_.push_back(branch);
    // Losing a leaf makes no path longer, so balance can wait for the next one that comes.
    for (Index above = nodes_[sibling].parent; above != none; above = nodes_[above].parent) {
        refit(above);
    }
}

void BoundsTree::insertWaiting() {
    if (waiting_.empty()) {
        return;
    }
    if (root_ == none || waiting_.size() * 4 > nodes_[root_].leafCount) {
        std::vector<Index> leaves;
        if (root_ != none) {
            collectLeaves(root_, leaves);
        }
        std::ranges::sort(waiting_);
        waiting_.erase(std::unique(waiting_.begin(), waiting_.end()), waiting_.end());
        for (const std::uint32_t key : waiting_) {
            if (leafByKey_[key] != none) {
                leaves.push_back(leafByKey_[key]);
            }
        }
        root_ = leaves.empty() ? none : build(leaves, none);
    } else {
        for (const std::uint32_t key : waiting_) {
            if (const Index leaf = leafByKey_[key]; leaf != none && nodes_[leaf].parent == none) {
                insert(leaf);
            }
        }
    }
    waiting_.clear();
}

/// Adds the leaves from `node` down to the list, and frees the branches above them.
void BoundsTree::collectLeaves(Index node, std::vector<Index>& leaves) {
    if (nodes_[node].leafCount == 1) {
        leaves.push_back(node);
        return;
    }
    collectLeaves(nodes_[node].children[0], leaves);
    collectLeaves(nodes_[node].children[1], leaves);
    free_.push_back(node);
}

/// Halves them along the widest spread of their centres.
BoundsTree::Index BoundsTree::build(std::span<Index> leaves, Index parent) {
    if (leaves.size() == 1) {
        nodes_[leaves.front()].parent = parent;
        return leaves.front();
    }
    const auto doubledCentreOf = [this](Index leaf) { return nodes_[leaf].box.min + nodes_[leaf].box.max; };
    Bounds centres{doubledCentreOf(leaves.front()), doubledCentreOf(leaves.front())};
    for (const Index leaf : leaves) {
        const Vec3 centre = doubledCentreOf(leaf);
        centres = around(centres, {centre, centre});
    }
    const Vec3 spread = centres.max - centres.min;
    const int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : (spread.y >= spread.z ? 1 : 2);
    const std::size_t half = leaves.size() / 2;
    std::nth_element(leaves.begin(), leaves.begin() + static_cast<std::ptrdiff_t>(half), leaves.end(),
                     [&](Index first, Index second) {
                         return nodes_[first].box.min[axis] + nodes_[first].box.max[axis] <
                                nodes_[second].box.min[axis] + nodes_[second].box.max[axis];
                     });
    const Index branch = allocate();
    const std::array children{build(leaves.first(half), branch), build(leaves.subspan(half), branch)};
    nodes_[branch].parent = parent;
    nodes_[branch].children = children;
    refit(branch);
    return branch;
}

} // namespace fw
