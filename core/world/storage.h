#pragma once

#include "core/world/block_pool.h"
#include "core/world/caller.h"

namespace fw::runtime {

/// The objects' blocks: making them, moving them into scene order, and freeing them once nothing points there.
class Storage {
public:
    Storage(World& world, const TypeTable& types, Tree& tree, SceneOrder& order, const Tracer& tracer, Caller& caller)
        : world_(world), types_(types), tree_(tree), order_(order), tracer_(tracer), caller_(caller) {}

    /// The caller makes the components.
    Object& allocate(Slot slot, const Layout& layout, const Transform& transform, BlockPool::Stream stream);

    // These are freed when the frame ends.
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

    World& world_;
    const TypeTable& types_;
    Tree& tree_;
    SceneOrder& order_;
    const Tracer& tracer_;
    Caller& caller_;

    BlockPool pool_;
    std::vector<Slot> retired_;
    std::vector<std::pair<Slot, std::uint16_t>> retiredComponents_;
    std::vector<Slot> emptied_; ///< Objects whose components are freed, while the lists still point at their blocks.
    std::size_t disorder_ = 0;  ///< Changes since the last compaction began.
    std::optional<std::uint32_t> nextToCompact_; ///< A rank, while a compaction is under way.
};

} // namespace fw::runtime
