#include "core/world/tree.h"

#include <framewalk/detail/prefetch.h>

namespace fw::runtime {

Tree::Tree(std::size_t expected) {
    nodes_.reserve(expected + 1);
    nodes_.emplace_back();
}

Slot Tree::add(Serial serial, Identity identity, Existence existence) {
    if (free_.empty()) {
        if (nodes_.size() == nodes_.capacity()) { // Doubling would cost a large world 64 bytes an object.
            nodes_.reserve(nodes_.size() + nodes_.size() / 8 + 16);
        }
        free_.push_back(static_cast<Slot>(nodes_.size()));
        nodes_.emplace_back();
    }
    const Slot slot = free_.back();
    free_.pop_back();
    if (!free_.empty()) { // Spawns come in bursts, and a free node has long left the cache.
        detail::prefetchForWriting(&nodes_[free_.back()]);
    }
    Node& node = nodes_[slot];
    node.serial = serial;
    node.identity = identity;
    node.existence = existence;
    return slot;
}

void Tree::release(Slot slot) {
    nodes_[slot] = {};
    free_.push_back(slot);
}

void Tree::link(Slot slot, Slot parent, Slot before) {
    Node& node = nodes_[slot];
    node.parent = parent;
    node.next = before;
    node.previous = std::exchange(before != 0 ? nodes_[before].previous : nodes_[parent].lastChild, slot);
    (node.previous != 0 ? nodes_[node.previous].next : nodes_[parent].firstChild) = slot;
}

void Tree::unlink(Slot slot) {
    Node& node = nodes_[slot];
    (node.previous != 0 ? nodes_[node.previous].next : nodes_[node.parent].firstChild) = node.next;
    (node.next != 0 ? nodes_[node.next].previous : nodes_[node.parent].lastChild) = node.previous;
    node.parent = node.previous = node.next = 0;
}

Slot Tree::preceding(Slot slot) const {
    Slot at = nodes_[slot].previous;
    if (at == 0) {
        return nodes_[slot].parent;
    }
    while (nodes_[at].lastChild != 0) {
        at = nodes_[at].lastChild;
    }
    return at;
}

std::size_t Tree::depthOf(Slot slot) const {
    std::size_t depth = 0;
    for (; slot != topLevel; slot = nodes_[slot].parent) {
        ++depth;
    }
    return depth;
}

Mat4 Tree::matrix(Slot slot, Slot within) const {
    path_.clear();
    for (; slot != within; slot = nodes_[slot].parent) {
        path_.push_back(slot);
    }
    // From the top down, as `WorldMatrices` does, so that both round alike.
    Mat4 product(1);
    for (auto at = path_.rbegin(); at != path_.rend(); ++at) {
        const Mat4 local = toMatrix(nodes_[*at].object->transform());
        product = at == path_.rbegin() ? local : product * local;
    }
    return product;
}

} // namespace fw::runtime
