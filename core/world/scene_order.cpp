#include "core/world/scene_order.h"

#include "core/base/limits.h"
#include "core/world/component_state.h"
#include "core/world/prefetch_visit.h"
#include "core/world/radix_sort.h"

#include <algorithm>

namespace fw::runtime {
namespace {

using detail::ComponentHeader;
using detail::ListEntry;

template <class Wanted, class Add>
void forEachEntry(Object& object, const Wanted& wanted, const Add& add) {
    for (std::uint16_t index = 0; index < object.componentCount(); ++index) {
        const ComponentHeader& header = ObjectAccess::header(object, index);
        if (wanted(header) && !isRemoved(object, index)) {
            add(ListEntry{&object, ObjectAccess::slot(object), index, header.type});
        }
    }
}

auto ofType(std::size_t type) {
    return [type](const ComponentHeader& header) { return header.type == type; };
}

} // namespace

void SceneOrder::notePlaced(Slot slot) {
    if (!tree_[slot].placed) {
        tree_[slot].placed = true;
        placed_.push_back(slot);
    }
}

// Objects outside the placed subtrees keep their order among themselves. So each placed subtree is taken out, and
// put back in after the object that now precedes it.
SceneOrder::Merged SceneOrder::merge() {
    Merged merged;
    if (placed_.empty() && leaving_.empty()) {
        return merged;
    }
    ++mergeCount_;
    ranks_.reserve(tree_.slotCapacity());
    ranks_.resize(tree_.slotCount(), noRank);
    std::erase_if(placed_, [&](Slot slot) { return tree_[slot].existence != Existence::Alive; });
    visitWithPrefetch(
        leaving_,
        [this](Slot slot) {
            detail::prefetch(&ranks_[slot]);
            return &tree_[slot];
        },
        [this](Slot slot) { return tree_[slot].object; }, [this](Slot slot) { takeOut(slot); });
    for (const Slot slot : placed_) {
        markMoving(slot);
    }
    visitWithPrefetch(
        placed_, [this](Slot slot) { return &tree_[tree_[slot].previous]; },
        [this](Slot slot) { return &ranks_[tree_[slot].previous]; },
        [&](Slot slot) {
            if (!tree_[tree_[slot].parent].moving) {
                merged.tooDeep = std::max(merged.tooDeep, putIn(slot));
            }
        });
    radixSort(edits_, [](const Edit& edit) { return std::uint64_t{edit.rank} * 2 + (edit.count == 0 ? 1 : 0); });

    for (std::size_t index = 0; index < callbackCount; ++index) {
        const auto callback = static_cast<Callback>(index);
        if ((callbacksChanged_ >> index & 1U) != 0 && callback != Callback::Init && callback != Callback::Destroy) {
            spliceComponents(listeners_[index], [=](const auto& header) { return header.callbacks.has(callback); });
        }
    }
    for (std::size_t type = 0; type < members_.size(); ++type) {
        if (typeChanged_[type] && members_[type]) {
            spliceComponents(*members_[type], ofType(type));
        }
        typeChanged_[type] = false;
    }
    spliceSlots();

    for (const Slot slot : leaving_) {
        ranks_[slot] = noRank;
    }
    renumberFrom(edits_.empty() ? slots_.size() : edits_.front().rank);
    for (const Slot slot : arriving_) {
        tree_[slot].placed = tree_[slot].moving = false;
    }
    merged.changes = arriving_.size() + leaving_.size();
    callbacksChanged_ = 0;
    recycle(placed_);
    recycle(leaving_);
    recycle(arriving_);
    recycle(edits_);
    return merged;
}

void SceneOrder::renumberFrom(std::size_t rank) {
    // Stores leave the processor one by one, so each would wait for its own line.
    constexpr std::size_t lead = 32;
    const std::span<const Slot> slots = slots_;
    std::uint32_t* const ranks = ranks_.data();
    for (; rank + lead < slots.size(); ++rank) {
        detail::prefetchForWriting(&ranks[slots[rank + lead]]);
        ranks[slots[rank]] = static_cast<std::uint32_t>(rank);
    }
    for (; rank < slots.size(); ++rank) {
        ranks[slots[rank]] = static_cast<std::uint32_t>(rank);
    }
}

void SceneOrder::markMoving(Slot root) {
    for (Slot slot = root; slot != 0;) {
        if (tree_[slot].moving) {
            slot = tree_.afterSubtree(slot, root);
        } else {
            tree_[slot].moving = true;
            takeOut(slot);
            slot = tree_.following(slot, root);
        }
    }
}

void SceneOrder::takeOut(Slot slot) {
    noteLists(*tree_[slot].object);
    if (ranks_[slot] != noRank) {
        edits_.push_back({ranks_[slot], 0, 0});
    }
}

void SceneOrder::noteLists(const Object& object) {
    for (std::size_t index = 0; index < object.componentCount(); ++index) {
        callbacksChanged_ |= ObjectAccess::header(object, index).callbacks.bits();
        typeChanged_[ObjectAccess::header(object, index).type] = true;
    }
}

/// Puts in the unbroken stretch of moving objects that begins at `head`, if one does. Returns one that is too deep.
Slot SceneOrder::putIn(Slot head) {
    const Slot before = tree_.preceding(head);
    if (tree_[before].moving) {
        return 0;
    }
    const std::size_t first = arriving_.size();
    Slot tooDeep = 0;
    for (Slot slot = head; tree_[slot].moving; slot = tree_.following(slot)) {
        arriving_.push_back(slot);
        std::size_t depth = tree_[tree_[slot].parent].depth + 1U;
        if (depth > limits::hierarchyDepth && tooDeep == 0) {
            depth = tree_.depthOf(slot); // The stored depths are only upper bounds.
            tooDeep = depth > limits::hierarchyDepth ? slot : 0;
        }
        tree_[slot].depth = static_cast<std::uint16_t>(std::min(depth, limits::hierarchyDepth));
    }
    edits_.push_back({before == topLevel ? 0 : ranks_[before] + 1, static_cast<std::uint32_t>(first),
                      static_cast<std::uint32_t>(arriving_.size() - first)});
    return tooDeep;
}

/// The first entry of at least that rank. It costs the logarithm of the distance from `guess`.
std::size_t SceneOrder::findRank(List list, std::uint32_t rank, std::size_t guess) const {
    const auto isEarlier = [&](const ListEntry& entry) { return ranks_[entry.slot] < rank; };
    std::size_t low = std::min(guess, list.size());
    std::size_t high = low;
    for (std::size_t stride = 1; low > 0 && !isEarlier(list[low - 1]); stride *= 2) {
        high = low - 1;
        low -= std::min(stride, low);
    }
    for (std::size_t stride = 1; high < list.size() && isEarlier(list[high]); stride *= 2) {
        low = high + 1;
        high = std::min(high + stride, list.size());
    }
    return static_cast<std::size_t>(std::partition_point(list.data() + low, list.data() + high, isEarlier) -
                                    list.data());
}

void SceneOrder::spliceSlots() {
    std::size_t from = 0;
    for (const Edit& edit : edits_) {
        slotSplice_.keep(from, edit.rank - from);
        from = edit.rank + (edit.count == 0 ? 1 : 0);
        for (const Slot slot : std::span(arriving_).subspan(edit.first, edit.count)) {
            slotSplice_.add(slot);
        }
    }
    slotSplice_.keep(from, slots_.size() - from);
    slotSplice_.apply(slots_);
}

template <class Wanted>
void SceneOrder::spliceComponents(std::vector<ListEntry>& list, const Wanted& wanted) {
    const double entriesPerObject =
        static_cast<double>(list.size()) / static_cast<double>(std::max<std::size_t>(slots_.size(), 1));
    std::size_t from = 0;
    std::uint32_t fromRank = 0;
    const auto guess = [&](const Edit& edit) {
        return std::min(from + static_cast<std::size_t>((edit.rank - std::min(fromRank, edit.rank)) * entriesPerObject),
                        list.size());
    };
    const auto locate = [&](const Edit& edit) { return list.data() + guess(edit); };
    const auto locateRank = [&](const Edit& edit) {
        return guess(edit) < list.size() ? &ranks_[locate(edit)->slot] : nullptr;
    };
    visitWithPrefetch(edits_, locate, locateRank, [&](const Edit& edit) {
        const std::size_t to = findRank(list, edit.rank, guess(edit));
        entrySplice_.keep(from, to - from);
        for (from = to; edit.count == 0 && from < list.size() && ranks_[list[from].slot] == edit.rank;) {
            ++from;
        }
        fromRank = edit.rank + (edit.count == 0 ? 1 : 0);
        for (const Slot slot : std::span(arriving_).subspan(edit.first, edit.count)) {
            forEachEntry(*tree_[slot].object, wanted, [this](const ListEntry& entry) { entrySplice_.add(entry); });
        }
    });
    entrySplice_.keep(from, list.size() - from);
    entrySplice_.apply(list);
}

void SceneOrder::followMoves(std::uint32_t firstRank, std::uint32_t endRank) {
    const auto follow = [&](std::vector<ListEntry>& list) {
        const std::size_t first = findRank(list, firstRank, 0);
        for (ListEntry& entry : std::span(list).subspan(first, findRank(list, endRank, first) - first)) {
            entry.object = tree_[entry.slot].object;
        }
    };
    std::ranges::for_each(listeners_, follow);
    for (auto& list : members_) {
        if (list) {
            follow(*list);
        }
    }
}

SceneOrder::List SceneOrder::members(std::uint16_t type) {
    auto& list = members_[type];
    if (!list) {
        list.emplace();
        for (const Slot slot : slots_) {
            forEachEntry(*tree_[slot].object, ofType(type), [&](const ListEntry& entry) { list->push_back(entry); });
        }
    }
    return *list;
}

void SceneOrder::sort(std::vector<Slot>& slots) const {
    const auto rankOf = [this](Slot slot) { return ranks_[slot]; };
    if (std::ranges::is_sorted(slots, {}, rankOf)) {
        return;
    }
    // Looked up once each, and not in every comparison.
    std::vector<std::uint64_t> keys(slots.size());
    std::ranges::transform(slots, keys.begin(), [&](Slot slot) { return std::uint64_t{rankOf(slot)} << 32U | slot; });
    radixSort(keys, [](std::uint64_t key) { return key >> 32U; });
    std::ranges::transform(keys, slots.begin(), [](std::uint64_t key) { return static_cast<Slot>(key); });
}

} // namespace fw::runtime
