#pragma once

#include "core/world/alarms.h"
#include "core/world/states.h"
#include "core/world/storage.h"
#include "core/world/tasks.h"

namespace fw::runtime {

/// Marks objects for removal, and deletes them in the phase `delete`.
class Remover {
public:
    Remover(Tree& tree, const FramePosition& position, SceneOrder& order, Catalog& catalog, ChangeWatch& changes,
            Tracer& tracer, Reporter& reporter, Caller& caller, Storage& storage, Alarms& alarms, Tasks& tasks,
            States& states)
        : tree_(tree), position_(position), order_(order), catalog_(catalog), changes_(changes), tracer_(tracer),
          reporter_(reporter), caller_(caller), storage_(storage), alarms_(alarms), tasks_(tasks), states_(states) {}

    void mark(Slot root, bool keepChildren, Seq cause);
    /// Objects marked since the last call stop being enabled.
    void applyMarks();

    void beginDelete();
    void beginDeleteNow(Slot root, Seq cause);
    /// For all but the persistent objects and their descendants, and for any that are marked.
    void beginDeleteScene(Seq cause);
    /// Makes all `destroy` calls of a `removeNow` that was asked for outside a step.
    void finishDeleteNow();
    [[nodiscard]] bool isDeleting() const { return !batch_.empty(); }
    /// After the last `destroy` it takes the objects out of the world, and gives none.
    [[nodiscard]] std::optional<Delivery> nextDestroy();

    void removeComponent(Slot slot, std::uint16_t index, Seq cause);

private:
    void reparentKeptChildren(Slot top);
    void finishDelete();

    Tree& tree_;
    const FramePosition& position_;
    SceneOrder& order_;
    Catalog& catalog_;
    ChangeWatch& changes_;
    Tracer& tracer_;
    Reporter& reporter_;
    Caller& caller_;
    Storage& storage_;
    Alarms& alarms_;
    Tasks& tasks_;
    States& states_;

    std::vector<ObjectHandle> marked_;
    std::size_t applied_ = 0; ///< How many of `marked_` are no longer enabled.
    std::vector<Slot> batch_;
    std::size_t next_ = 0;
};

} // namespace fw::runtime
