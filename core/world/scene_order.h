#pragma once

#include "core/world/blueprint.h"
#include "core/world/call_order.h"
#include "core/world/splice.h"
#include "core/world/tree.h"

namespace fw::runtime {

/// The objects in scene order as of the last `merge`, and in that order one packed list for each callback. Changes are
/// gathered, and merged in once a frame without a walk over the tree.
class SceneOrder {
public:
    using List = std::span<const detail::ListEntry>;

    SceneOrder(Tree& tree, const TypeTable& types) : tree_(tree), members_(types.size()), typeChanged_(types.size()) {}

    void notePlaced(Slot slot); ///< It is new, has moved in the tree, or has lost a component.
    void noteDestroyed(Slot slot) { leaving_.push_back(slot); }

    struct Merged {
        std::size_t changes = 0;
        Slot tooDeep = 0; ///< One that stands past the limit of the hierarchy's depth.
    };
    Merged merge();
    [[nodiscard]] std::uint64_t mergeCount() const { return mergeCount_; } ///< Of those that changed anything.

    /// Points the lists at the blocks of those ranks again.
    void followMoves(std::uint32_t firstRank, std::uint32_t endRank);

    /// These may still hold objects that were destroyed since the last merge.
    [[nodiscard]] std::span<const Slot> slots() const { return slots_; }
    [[nodiscard]] List listeners(Callback callback) const { return listeners_[static_cast<std::size_t>(callback)]; }
    [[nodiscard]] List members(std::uint16_t type);

    [[nodiscard]] std::uint32_t rank(Slot slot) const { return slot < ranks_.size() ? ranks_[slot] : noRank; }
    void sort(std::vector<Slot>& slots) const;
    /// Components get a phase's calls in rising order of this number.
    [[nodiscard]] std::uint64_t turnOf(Slot slot, std::uint16_t component) const {
        // A swap is its own inverse, so `componentInTurn` also gives a component's turn.
        return std::uint64_t{rank(slot)} << 16U |
               (departure_ != nullptr ? departure_->componentInTurn(tree_.handle(slot), component) : component);
    }

    /// Grows whenever the calls that a phase would make may have changed: an object or a component has come, gone,
    /// moved in the order, failed, or been switched on or off.
    [[nodiscard]] std::uint64_t callListVersion() const { return callListVersion_; }
    void invalidateCallLists(std::size_t changes = 1) { callListVersion_ += changes; }

    [[nodiscard]] const CallOrder* departure() const { return departure_; } ///< Null in an ordinary run.
    void setDeparture(const CallOrder* departure) { departure_ = departure; }

private:
    static constexpr std::uint32_t noRank = 0xFFFFFFFF;

    /// Inserts `count` objects of `arriving_` ahead of that old rank. With a count of 0, removes the object there.
    struct Edit {
        std::uint32_t rank;
        std::uint32_t first;
        std::uint32_t count;
    };

    void markMoving(Slot root);
    void takeOut(Slot slot);
    Slot putIn(Slot head);
    void noteLists(const Object& object);
    [[nodiscard]] std::size_t findRank(List list, std::uint32_t rank, std::size_t guess) const;
    void spliceSlots();
    void renumberFrom(std::size_t rank);
    template <class Wanted>
    void spliceComponents(std::vector<detail::ListEntry>& list, const Wanted& wanted);

    Tree& tree_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> ranks_; ///< By slot.
    std::array<std::vector<detail::ListEntry>, callbackCount> listeners_;
    std::vector<std::optional<std::vector<detail::ListEntry>>> members_; ///< By type; made when first asked for.

    std::uint64_t mergeCount_ = 0;
    std::uint64_t callListVersion_ = 1;
    const CallOrder* departure_ = nullptr;

    std::vector<Slot> placed_;
    std::vector<Slot> leaving_;

    // Used within a merge.
    std::vector<Slot> arriving_;
    std::vector<Edit> edits_;
    unsigned callbacksChanged_ = 0;
    std::vector<bool> typeChanged_;
    Splice<Slot> slotSplice_;
    Splice<detail::ListEntry> entrySplice_;
};

} // namespace fw::runtime
