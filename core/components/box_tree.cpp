#include "core/components/box_tree.h"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>

namespace fw {
namespace {

constexpr std::size_t leafItems = 8;

} // namespace

void BoxTree::build() {
    nodes_.resize(std::bit_ceil(items_.size() / leafItems + 1) * 2);
    if (!items_.empty()) {
        build(1, items_);
    }
}

void BoxTree::build(std::size_t node, std::span<Item> items) {
    Bounds all = items.front().bounds;
    Vec3 lastStart = all.min;
    for (const Item& item : items) {
        all = {glm::min(all.min, item.bounds.min), glm::max(all.max, item.bounds.max)};
        lastStart = glm::max(lastStart, item.bounds.min);
    }
    nodes_[node] = all;
    if (items.size() <= leafItems) {
        return;
    }
    const Vec3 spread = lastStart - all.min;
    const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
    const std::size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Item& item) { return item.bounds.min[axis]; });
    build(node * 2, items.first(half));
    build(node * 2 + 1, items.subspan(half));
}

void BoxTree::query(const Bounds& bounds, std::vector<std::uint32_t>& keys) const {
    if (!items_.empty()) {
        query(1, items_, bounds, keys);
    }
}

void BoxTree::query(std::size_t node, std::span<const Item> items, const Bounds& bounds,
                    std::vector<std::uint32_t>& keys) const {
    if (!nodes_[node].overlaps(bounds)) {
        return;
    }
    if (items.size() > leafItems) {
        query(node * 2, items.first(items.size() / 2), bounds, keys);
        query(node * 2 + 1, items.subspan(items.size() / 2), bounds, keys);
        return;
    }
    for (const Item& item : items) {
        if (item.bounds.overlaps(bounds)) {
            keys.push_back(item.key);
        }
    }
}

} // namespace fw
