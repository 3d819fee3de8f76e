#pragma once

#include "core/world/tree.h"

namespace fw::runtime {

/// What `World::previousPosition` gives, for the objects that have one.
class PreviousPositions {
public:
    explicit PreviousPositions(const Tree& tree) : tree_(tree) {}

    void store(Slot slot, Vec3 position) {
        if (slot >= stored_.size()) {
            stored_.resize(tree_.slotCount(), {noObject, Vec3(0)});
        }
        stored_[slot] = {tree_[slot].serial, position};
    }
    [[nodiscard]] const Vec3* find(ObjectHandle handle) const {
        const bool isStored = handle.slot < stored_.size() && stored_[handle.slot].first == handle.generation;
        return isStored ? &stored_[handle.slot].second : nullptr;
    }

private:
    const Tree& tree_;
    std::vector<std::pair<Serial, Vec3>> stored_; ///< By slot, with the serial of the object that it was stored for.
};

} // namespace fw::runtime
