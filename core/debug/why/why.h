#pragma once

#include "core/debug/history/moment.h"

namespace fw {

/// A piece of a sentence. It is a link if it has an object or a record.
struct Phrase {
    std::string text;
    Serial object = noObject;
    Seq record = noSeq; ///< Go to `History::after` it.
};

struct Answer {
    enum class Topic : std::uint8_t {
        State,
        Request, ///< On the object.
        Update,
        FixedUpdate,
        Draw,
        Event,
        Alarm,
        Collision,
        Problem,
        OtherCall,
        Call, ///< Any call, in a run whose profile is not complete.
        Transition,
        Change, ///< Of the object's transform, properties or fields.
        Effect, ///< What its calls asked of other objects, or changed in them.
        Log,
        Task,
    };

    Topic topic = Topic::State;
    std::string heading;         ///< `State`, `Earlier`, the name of a phase of this frame, or `Still to come`.
    std::vector<Phrase> phrases; ///< Plain text, with its own spaces: one or more whole sentences.
};

[[nodiscard]] std::span<const std::string_view> namesOf(Answer::Topic); ///< In the plural: `requests`.

/// Why the object is as it is at that moment, and why it did or did not get each call of that frame so far.
/// Unless the run's profile is complete, it tells only what the records show.
/// There is always an answer about its state, which comes first. The others follow in the order of time.
[[nodiscard]] std::vector<Answer> explain(const Moment& moment, Serial object);

} // namespace fw
