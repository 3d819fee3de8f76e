#pragma once

#include "core/debug/findings/twin_runs.h"

namespace fw {

/// Whose calls made two runs part.
struct Suspects {
    /// On whose behalf a call was made: its object, an event's sender, or the other object of a collision.
    struct Actor {
        ObjectId id;
        ObjectId receiver;  ///< Of that event or collision.
        bool first = false; ///< Its call comes before the `victim`'s in the left run.
    };

    Actor victim;                  ///< It did something else, or had the last word.
    std::vector<Actor> partners{}; ///< Those that changed places with it, and did anything.
    CallbackId callback;
    PhaseId phase;
    FrameNumber frame = 0;
    ObjectId affected{}; ///< The object on which the difference showed first.
    /// Set if the partners are a guess: this object wrote the value that differs, and what it read is unknown.
    Serial witness = noObject;
};

/// For runs whose verdict was `Different`. None if no call is to blame.
[[nodiscard]] std::optional<Suspects> findSuspects(const TwinRuns& twins);

} // namespace fw
