#pragma once

#include "core/components/hitbox.h"

namespace fw {

/// The broad phase: a bounding volume hierarchy, split at the median of the widest axis and rebuilt each frame. Unlike
/// a grid or a sweep along one axis, it stays fast for any mix of sizes and any layout.
class BoxTree {
public:
    struct Item {
        Bounds bounds; ///< Must be finite.
        std::uint32_t key;
    };

    void clear() { items_.clear(); }
    void add(const Item& item) { items_.push_back(item); }
    void build();

    /// Adds the keys of the boxes that overlap, in no useful order.
    void query(const Bounds& bounds, std::vector<std::uint32_t>& keys) const;

private:
    void build(std::size_t node, std::span<Item> items);
    void query(std::size_t node, std::span<const Item> items, const Bounds& bounds,
               std::vector<std::uint32_t>& keys) const;

    std::vector<Item> items_;
    std::vector<Bounds> nodes_; ///< The halves of node n are 2n and 2n + 1.
};

} // namespace fw
