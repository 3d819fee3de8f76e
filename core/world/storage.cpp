#include "core/world/storage.h"

#include <framewalk/detail/prefetch.h>

#include <cstring>

namespace fw::runtime {
namespace {

// Compaction goes through the scene order. It begins when one object in 64 is out of place, and takes up to 32 frames.
constexpr std::size_t tolerableDisorder = 64;
constexpr std::size_t framesPerCompaction = 32;
constexpr std::size_t leastMovesPerFrame = 256;

} // namespace

Object& Storage::allocate(Slot slot, const Layout& layout, const Transform& transform, BlockPool::Stream stream) {
    const BlockPool::Block block = pool_.allocate(layout.size, stream);
    Object& object =
        *ObjectAccess::create(block.bytes, world_, slot, transform, static_cast<std::uint16_t>(layout.parts.size()));
    for (std::size_t index = 0; index < layout.parts.size(); ++index) {
        const auto [type, offset, disabled] = layout.parts[index];
        const ComponentState state = disabled ? ComponentState::Freed : ComponentState::Created;
        new (&ObjectAccess::header(object, index))
            detail::ComponentHeader{offset & 0xFFFFFFU, static_cast<std::uint8_t>(state), type->index, {}};
    }
    setFlag(object, detail::WatchedFlag, tracer_.watchesValues());
    tree_[slot].object = &object;
    tree_[slot].page = block.page;
    return object;
}

void Storage::freeComponent(Object& object, std::uint16_t index) {
    if (stateOf(object, index) == ComponentState::Freed) {
        return;
    }
    const detail::ComponentOps& ops = types_.of(object, index).ops;
    void* component = ObjectAccess::component(object, index);
    setState(object, index, ComponentState::Freed);
    if (ops.detach != nullptr) {
        caller_.runUntraced(object, index, [&] { ops.detach(component, object); });
    }
    if (!ops.trivial) {
        ops.destruct(component);
    }
}

void Storage::freeComponents(Slot slot) {
    Object* object = tree_[slot].object; // A cancelled spawn has none.
    for (std::uint16_t index = 0; object != nullptr && index < object->componentCount(); ++index) {
        freeComponent(*object, index);
    }
}

void Storage::endFrame() {
    for (const auto& [slot, index] : std::exchange(retiredComponents_, {})) {
        freeComponent(*tree_[slot].object, index);
    }
    for (const Slot slot : std::exchange(retired_, {})) {
        freeComponents(slot);
        emptied_.push_back(slot);
    }
    compact();
}

void Storage::afterMerge(std::size_t changes) {
    disorder_ += changes;
    for (const Slot slot : emptied_) {
        if (tree_[slot].object != nullptr) {
            pool_.release(tree_[slot].page);
        }
        tree_.release(slot);
    }
    emptied_.clear();
}

void Storage::freeEverything() {
    for (Slot slot = 1; slot < tree_.slotCount(); ++slot) {
        freeComponents(slot);
    }
}

void Storage::compact() {
    const std::span<const Slot> slots = order_.slots();
    if (!nextToCompact_ && disorder_ * tolerableDisorder <= slots.size()) {
        return;
    }
    if (!nextToCompact_) {
        disorder_ = 0;
    }
    const std::size_t first = std::min<std::size_t>(nextToCompact_.value_or(0), slots.size());
    const std::size_t end =
        std::min(first + std::max(leastMovesPerFrame, slots.size() / framesPerCompaction), slots.size());
    constexpr std::size_t ahead = detail::prefetchDistance / 4;
    for (std::size_t rank = first; rank < end; ++rank) {
        if (rank + 2 * ahead < slots.size()) {
            detail::prefetch(&tree_[slots[rank + 2 * ahead]]);
            detail::prefetch(tree_[slots[rank + ahead]].object);
        }
        if (Node& node = tree_[slots[rank]]; node.existence == Existence::Alive) {
            relocate(node);
        }
    }
    order_.followMoves(static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end));
    nextToCompact_ = end < slots.size() ? std::optional(static_cast<std::uint32_t>(end)) : std::nullopt;
}

void Storage::relocate(Node& node) {
    const Object& old = *node.object;
    const std::size_t size = types_.blockSize(old);
    const BlockPool::Block block = pool_.allocate(size, BlockPool::Stream::Ordered);
    std::memcpy(block.bytes, ObjectAccess::bytes(old), size);
    for (std::size_t index = 0; index < old.componentCount(); ++index) {
        const detail::ComponentOps& ops = types_.of(old, index).ops;
        if (!ops.trivial && stateOf(old, index) != ComponentState::Freed) {
            ops.relocate(block.bytes + ObjectAccess::header(old, index).offset, ObjectAccess::component(old, index));
        }
    }
    pool_.release(std::exchange(node.page, block.page));
    node.object = reinterpret_cast<Object*>(block.bytes);
}

} // namespace fw::runtime
