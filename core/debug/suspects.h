#pragma once

#include "core/debug/twin_runs.h"

namespace fw {

/// Whose calls made two runs part.
struct Suspects {
    /// On whose behalf a call was made: its object or, for a custom event, the sender.
    struct Actor {
        ObjectId id;
        ObjectId receiver;  ///< Of that event.
        bool first = false; ///< Its call comes before the `victim`'s in the left run.
    };

    Actor victim;                ///< It did something else, or had the last word.
    std::vector<Actor> partners; ///< Those that changed places with it, and did anything. If any, one is to blame.
    Callback callback = Callback::Update;
    Phase phase = Phase::Update;
    ObjectId affected; ///< The object on which the difference showed first.
};

/// For runs whose verdict was `Different`. None if no call is to blame.
[[nodiscard]] std::optional<Suspects> findSuspects(const TwinRuns& twins);
/// The calls of those two that changed places shortly before `reader` showed a difference. None unless it is clear
/// which matter.
[[nodiscard]] std::optional<Suspects> suspectCallsOf(const TwinRuns& twins, const ObjectId& one, const ObjectId& other,
                                                     const ObjectId& reader);

} // namespace fw
