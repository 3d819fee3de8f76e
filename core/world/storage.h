#pragma once

#include "core/world/block_pool.h"
#include "core/world/scene_order.h"

namespace fw::runtime {

/// The objects' blocks: making them, moving them into scene order, and freeing them once nothing points there.
class Storage {
public:
    explicit Storage(Runtime& runtime) : runtime_(runtime) {}

    /// The caller makes the components.
    Object& allocate(Slot slot, const Layout& layout, const Transform& transform, BlockPool::Stream stream);

    // Each stays in memory until the frame ends.
    void retire(Slot slot) { retired_.push_back(slot); }
    void retire(Slot slot, std::uint16_t component) { retiredComponents_.emplace_back(slot, component); }

    void endFrame();
    /// The lists have been merged, with that many changes.
    void afterMerge(std::size_t changes);
    void freeEverything();

private:
    void freeComponent(Object& object, std::uint16_t index);
    void freeComponents(Slot slot);
    void compact();
    void relocate(Node& node);

    Runtime& runtime_;
    BlockPool pool_;
    std::vector<Slot> retired_;
    std::vector<std::pair<Slot, std::uint16_t>> retiredComponents_;
    std::vector<Slot> emptied_; ///< Their components are freed, but the lists still point at their blocks.
    std::size_t disorder_ = 0;  ///< Changes since the last sweep began.
    std::optional<std::uint32_t> sweepRank_;
};

} // namespace fw::runtime
