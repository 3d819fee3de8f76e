#pragma once

#include "core/debug/findings/lockstep_runs.h"

namespace fw {

/// The objects whose calls may have made two runs diverge.
struct Suspects {
    /// On whose behalf a call was made: its object, an event's sender, or the other object of a collision.
    struct Actor {
        ObjectId id;
        ObjectId receiver;  ///< Of that event or collision.
        bool first = false; ///< Its call comes before the `subject`'s in the left run.
    };

    Actor subject;                 ///< Its call acted differently in the two runs, or wrote the value last.
    std::vector<Actor> partners{}; ///< Their calls changed places with the subject's.
    CallbackId callback;
    PhaseId phase;
    FrameNumber frame = 0;
    ObjectId affected{}; ///< The object on which the difference showed first.
    /// Set if the partners are a guess: this object wrote the value that differs, and what it read is unknown.
    Serial reader = noObject;
};

/// For runs whose verdict was `Different`. None if no call is to blame.
[[nodiscard]] std::optional<Suspects> findSuspects(const LockstepRuns& runs);

} // namespace fw
