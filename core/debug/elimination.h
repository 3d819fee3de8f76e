#pragma once

#include "core/debug/twin_runs.h"

namespace fw {

/// Reads leave no record. So this finds out who has a part in a difference by running the two orders again, with the
/// components taken from more and more suspects, until the runs agree.
class Elimination {
public:
    using Run = std::function<TwinRuns::Verdict(TwinRuns&, FrameNumber lastFrame)>;

    /// For runs whose verdict was `Different`; they must outlive it. Only a difference in `affected` counts, if that is
    /// given.
    Elimination(const TwinRuns& twins, const Registry& registry, ObjectId affected, Run run)
        : twins_(twins), registry_(registry), affected_(std::move(affected)), run_(std::move(run)) {}

    /// Its index. One of them must be to blame.
    [[nodiscard]] std::size_t culpritAmong(std::span<const ObjectId> suspects) const;
    /// That object or one below it, other than `spared`. None if the difference needs none of their components.
    [[nodiscard]] std::optional<ObjectId> culpritWithin(const ObjectId& top, const ObjectId& spared) const;

private:
    [[nodiscard]] bool remainsWithout(std::span<const ObjectId> suspects) const;

    const TwinRuns& twins_;
    const Registry& registry_;
    ObjectId affected_;
    Run run_;
};

} // namespace fw
