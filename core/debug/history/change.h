#pragma once

#include "core/debug/history/object_state.h"

namespace fw {

/// Steps from one state of an object to the next. Each holds both, so that it can be undone.
namespace change {

template <class State>
struct Of {
    State from;
    State to;
};

struct Place {
    Serial parent = noObject;
    Serial before = noObject; ///< Its next sibling.
    bool linked = false;      ///< False for a pending or destroyed object.
};

struct Component : Of<std::shared_ptr<const ComponentState>> {
    std::uint16_t index = 0;
    bool initial = false; ///< It only gives a new object its first state.
};

/// A request joins or leaves those that wait.
struct Queue {
    std::shared_ptr<const PendingRequest> request;
    bool joins = true;
};

} // namespace change

/// When within its frame something without a record happened.
struct Instant {
    std::uint32_t span = 0;
    std::uint32_t records = 0; ///< How many of the frame's records had begun.

    auto operator<=>(const Instant&) const = default;
};

struct Change {
    Instant at;
    Serial object = noObject;
    std::variant<change::Of<Status>, change::Of<change::Place>, change::Of<Alarm>, change::Component, change::Queue>
        what;
};

} // namespace fw
