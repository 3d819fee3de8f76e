#pragma once

#include "core/debug/findings/twin_runs.h"

namespace fw {

/// The index of the item without which a difference would remain. `remains(count)` tries the first `count` items: it
/// holds for `tooFew` of them, and not for `enough`.
template <class Remains>
[[nodiscard]] std::size_t lastNeeded(std::size_t tooFew, std::size_t enough, const Remains& remains) {
    while (enough - tooFew > 1) {
        const std::size_t middle = tooFew + (enough - tooFew) / 2;
        (remains(middle) ? tooFew : enough) = middle;
    }
    return tooFew;
}

/// Reads leave no record. So this finds out who has a part in a difference by running the two orders again, with the
/// components taken from more and more suspects, until the runs agree.
class Elimination {
public:
    using Run = std::function<TwinRuns::Verdict(TwinRuns&, FrameNumber lastFrame)>;

    /// For runs whose verdict was `Different`; they must outlive it. Only a difference in `affected` counts, if that is
    /// given.
    Elimination(const TwinRuns& twins, const RunSource& source, ObjectId affected, Run run)
        : twins_(twins), source_(source), affected_(std::move(affected)), run_(std::move(run)) {}

    /// Its index. One of them must be to blame.
    [[nodiscard]] std::size_t culpritAmong(std::span<const ObjectId> suspects) const;
    /// That object or one below it, other than `spared`. None if the difference needs none of their components.
    [[nodiscard]] std::optional<ObjectId> culpritWithin(const ObjectId& top, const ObjectId& spared) const;
    [[nodiscard]] bool remainsWith(const std::vector<Silence>& silences) const;

private:
    [[nodiscard]] bool remainsIn(const std::array<RunSetup, 2>& setups) const;
    [[nodiscard]] bool remainsWithout(std::span<const ObjectId> suspects) const;

    const TwinRuns& twins_;
    const RunSource& source_;
    ObjectId affected_;
    Run run_;
};

} // namespace fw
