#pragma once

#include "core/run/records.h"

#include <framewalk/sketch.h>

// Notes are the events that have no number and no row: changes of state that are no transition, and reasons.

namespace fw {

namespace note {

/// It exists, though the source did not see it being created.
struct Appeared {
    Serial parent = noObject;
};

/// The callbacks that its components have.
struct Handles {
    CallbackRoles callbacks;
};

struct OwnFlagSet {
    bool on = true;
    Seq cause = noSeq;
};

/// Its combined state changed without a transition.
struct CombinedSet {
    bool on = true;
};

/// A request on this object waits no longer.
struct RequestEnded {
    Seq request = noSeq;
    RequestOutcome outcome = RequestOutcome::Done;
    Seq by = noSeq; ///< The request that overrode or cancelled it.
};

/// An alarm was set, or counted down. At 0 frames it is off; without a request, its object was destroyed.
struct AlarmSet {
    int slot = 0;
    int framesLeft = 0;
    Seq request = noSeq;
};

/// A component's values as they are now. They may be the same as before.
struct ComponentValues {
    std::uint16_t index = 0;
    Seq by = noSeq;       ///< The call that wrote them; none for the engine.
    bool initial = false; ///< They are those that a new object begins with.
    Fields changed{};     ///< The properties that differ from the origin's.
    Fields fields{};      ///< Other state, such as a script's `self`. What is too large or too deep is left out.
};

/// What changed in a component's fields, at any size and depth, by path. Only for `Detail::Everything`.
struct DeepFields {
    std::uint16_t index = 0;
    Fields changes;
};

/// The component gets no more calls.
struct ComponentEnded {
    std::uint16_t index = 0;
    bool failed = false; ///< Because of an error. Otherwise it was removed.
    Seq cause = noSeq;   ///< The error or the request. None for one that is `disabled` in its origin.
};

/// The engine left out a call that the object could have expected.
struct CallSkipped {
    CallbackId callback;
    ReasonId reason;
    Serial other = noObject; ///< Of a collision.
};

/// From now on the engine leaves the object out of a callback for that reason, or no longer does.
struct Suspended {
    CallbackId callback;
    ReasonId reason;
    Seq cause = noSeq;
    bool ends = false;
    int component = -1; ///< If it holds for only one.
};

/// Who wrote the values that follow, up to the frame's next such note. Until the first, it is the outermost call that
/// began last.
struct Writer {
    Seq by = noSeq;         ///< The call.
    std::string byEngine{}; ///< Or else the part of the engine, if the source knows.
    Source source{};
    std::optional<bool> relative{}; ///< The new value was worked out from the old.
};

/// A collision with `other` moved it, in world space. Its transition follows.
struct PutBack {
    Serial other = noObject;
    Vec3 from{0};
    Vec3 to{0};
};

struct Sketched {
    std::shared_ptr<const Sketch> sketch;
};

/// The hazard with that record happened again at the same site.
struct HazardRepeated {
    Seq first = noSeq;
    std::uint64_t times = 1;
};

} // namespace note

struct Note {
    using What =
        std::variant<note::Appeared, note::Handles, note::OwnFlagSet, note::CombinedSet, note::RequestEnded,
                     note::AlarmSet, note::ComponentValues, note::DeepFields, note::ComponentEnded, note::CallSkipped,
                     note::PutBack, note::Sketched, note::HazardRepeated, note::Suspended, note::Writer>;

    /// The `seq` that the next record will get: this happened after every earlier record began, and before that one.
    /// The `CallRun` that holds those earlier calls may not have been reported yet.
    Seq before = 0;
    Serial object = noObject;
    What what;
};

} // namespace fw
