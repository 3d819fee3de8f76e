#pragma once

#include "core/run/records.h"

#include <framewalk/world.h>

namespace fw::runtime {

/// Indexes the tree's nodes. Slot 0 is the parent of the top level, and stands for "none" in other links.
using Slot = std::uint32_t;
inline constexpr Slot topLevel = 0;

/// All that is needed to tell an object's id and name; see `Catalog`.
struct Identity {
    std::uint32_t origin = 0;      ///< Its place among all scenes' objects, or among all prefabs'.
    std::uint32_t spawnNumber = 0; ///< 0 if it was loaded.
};

enum class Existence : std::uint8_t {
    Gone,
    Reserved, ///< A spawn asked from outside during a pause. It has a handle, but no number yet.
    Pending,
    Alive,
};

/// An object's data that the call loop does not read, kept out of its block. Nodes are visited at random, so
/// each is one whole cache line.
struct alignas(64) Node {
    Object* object = nullptr; ///< Stays set after the object is destroyed, until the lists are next merged.
    Serial serial = noObject;
    Slot parent = topLevel;
    Slot firstChild = 0;
    Slot lastChild = 0;
    Slot previous = 0;
    Slot next = 0;
    Identity identity;
    std::uint32_t page = 0;
    std::uint32_t request = 0; ///< Its enable request's place in the queue, from 1.
    std::uint16_t depth = 0;   ///< As of the last `spawn`; too high if an ancestor was destroyed since.
    Existence existence = Existence::Gone;
    bool own = true;
    bool combined = true;
    bool marked = false;
    bool deleting : 1 = false;   ///< Its turn in the running `delete` has begun.
    bool reparented : 1 = false; ///< Since the last `state`.
    bool placed : 1 = false;     ///< Since the last `SceneOrder::merge`.
    bool moving : 1 = false;     ///< Only during that merge.
    bool flipped : 1 = false;    ///< While `state` runs.
};

/// The objects' slots and links. A callback may add nodes, so never hold a `Node&` across one.
class Tree {
public:
    explicit Tree(std::size_t expected);

    [[nodiscard]] Node& operator[](Slot slot) { return nodes_[slot]; }
    [[nodiscard]] const Node& operator[](Slot slot) const { return nodes_[slot]; }
    [[nodiscard]] std::size_t slotCount() const { return nodes_.size(); }
    [[nodiscard]] std::size_t slotCapacity() const { return nodes_.capacity(); }
    [[nodiscard]] ObjectHandle handle(Slot slot) const { return {slot, nodes_[slot].serial}; }

    [[nodiscard]] Existence existence(ObjectHandle handle) const {
        const bool current = handle.slot < nodes_.size() && nodes_[handle.slot].serial == handle.generation;
        return current ? nodes_[handle.slot].existence : Existence::Gone;
    }
    [[nodiscard]] Object* find(ObjectHandle handle) const {
        return existence(handle) == Existence::Alive ? nodes_[handle.slot].object : nullptr;
    }

    [[nodiscard]] Slot add(Serial serial, Identity identity, Existence existence);
    void release(Slot slot);
    void markAlive(Slot slot) {
        nodes_[slot].existence = Existence::Alive;
        ++aliveCount_;
    }
    void markDestroyed(Slot slot) {
        nodes_[slot].existence = Existence::Gone;
        --aliveCount_;
    }
    [[nodiscard]] std::size_t aliveCount() const { return aliveCount_; }

    void link(Slot slot, Slot parent, Slot before = 0); ///< With no `before`, as the last child.
    void unlink(Slot slot);

    // Depth first within the subtree of `root`; 0 at its end.
    [[nodiscard]] Slot following(Slot slot, Slot root = topLevel) const {
        return nodes_[slot].firstChild != 0 ? nodes_[slot].firstChild : afterSubtree(slot, root);
    }
    [[nodiscard]] Slot afterSubtree(Slot slot, Slot root = topLevel) const {
        while (slot != root && nodes_[slot].next == 0) {
            slot = nodes_[slot].parent;
        }
        return slot == root ? 0 : nodes_[slot].next;
    }
    [[nodiscard]] Slot preceding(Slot slot) const;

    [[nodiscard]] std::size_t depthOf(Slot slot) const; ///< 1 at the top level.
    /// Of `slot` in the space of its ancestor `within`.
    [[nodiscard]] Mat4 matrix(Slot slot, Slot within = topLevel) const;

private:
    std::vector<Node> nodes_;
    std::vector<Slot> free_;
    std::size_t aliveCount_ = 0;
    mutable std::vector<Slot> path_;
};

} // namespace fw::runtime
