#pragma once

#include "core/world/stage.h"
#include "core/world/tree.h"

namespace fw::runtime {

/// Marks, and the deletions that follow them.
class Remover {
public:
    explicit Remover(Runtime& runtime) : runtime_(runtime) {}

    void mark(Slot root, bool keepChildren, Seq cause);
    /// Objects marked since the last call stop being enabled.
    void applyMarks();
    void recordEnd(Slot slot); ///< So that a stale handle can say who removed its object.

    void beginDelete();
    void beginDeleteNow(Slot root, Seq cause);
    [[nodiscard]] bool isDeleting() const { return !batch_.empty(); }
    /// After the last `destroy` it takes the objects out of the world, and gives none.
    [[nodiscard]] std::optional<Delivery> nextDestroy();

    void removeComponent(Slot slot, std::uint16_t index, Seq cause);

private:
    void promoteSurvivors(Slot top);
    void finishDelete();

    Runtime& runtime_;
    std::vector<ObjectHandle> marked_;
    std::size_t applied_ = 0; ///< How many of `marked_` are no longer enabled.
    std::vector<Slot> batch_;
    std::size_t next_ = 0;
};

} // namespace fw::runtime
