#pragma once

#include "core/base/transform_math.h"
#include "core/physics/ray.h"

#include <functional>

namespace fw {

/// Boxes that come, go and move, in a tree for finding those along a ray. Bullet's own never balances itself, so a row
/// of colliders added in order would make it a list. Here an unbalanced branch is built again, as in a scapegoat tree.
class BoundsTree {
public:
    /// Adds or moves the box of that key. Keys index an array, so keep them small.
    void set(std::uint32_t key, const Bounds& box);
    void erase(std::uint32_t key);

    /// Calls `visit(key)` for boxes that the ray may meet, roughly the nearest first. `visit` may shorten `ray`.
    void along(const Ray& ray, const std::function<void(std::uint32_t)>& visit);

private:
    using Index = std::uint32_t;
    static constexpr Index none = UINT32_MAX;

    struct Node {
        Bounds box{};
        Index parent = none;
        std::array<Index, 2> children{none, none};
        std::uint32_t leafCount = 1;
        std::uint32_t key = 0; ///< Of a leaf.
    };

    [[nodiscard]] Index allocate();
    [[nodiscard]] Index& linkTo(Index node);
    void refit(Index node);
    void refitFrom(Index node);
    void insert(Index leaf);
    void detach(Index leaf);
    void insertWaiting();
    void collectLeaves(Index node, std::vector<Index>& leaves);
    [[nodiscard]] Index build(std::span<Index> leaves, Index parent);

    std::vector<Node> nodes_;
    std::vector<Index> free_;
    std::vector<Index> leafByKey_;
    std::vector<std::uint32_t> waiting_; ///< Keys whose leaves may be outside the tree.
    std::vector<std::pair<Index, double>> stack_;
    Index root_ = none;
};

} // namespace fw
