#pragma once

#include "core/debug/history/history.h"

namespace fw {

/// What a breakpoint waits for, by the names of the run's profile. An empty member matches any.
namespace breakOn {

struct Call {
    std::string callback;
    bool operator==(const Call&) const = default;
};
struct Request {
    std::string request;
    bool operator==(const Request&) const = default;
};
struct Transition {
    std::string transition;
    bool operator==(const Transition&) const = default;
};
/// The delivery of an event.
struct Event {
    std::string name;
    bool operator==(const Event&) const = default;
};
/// A warning or an error, also a hazard that repeats.
struct Warning {
    std::string code;
    bool operator==(const Warning&) const = default;
};
/// Of a value, named as in `value_names.h`.
struct Change {
    std::string property;
    bool operator==(const Change&) const = default;
};

/// A line of a script, before it runs. Only a `Player` can find these, by asking the run's source.
struct Line {
    std::string file; ///< As in a `Source`.
    int line = 0;
    std::string condition{}; ///< A Lua expression; empty for always.
    bool operator==(const Line&) const = default;
};

} // namespace breakOn

struct Breakpoint {
    enum class Scope : std::uint8_t { All, Object, Prefab };

    std::variant<breakOn::Call, breakOn::Request, breakOn::Transition, breakOn::Event, breakOn::Warning,
                 breakOn::Change, breakOn::Line>
        on;
    Scope scope = Scope::All;
    std::string target{}; ///< An object's id, or a prefab's name.
    bool enabled = true;

    [[nodiscard]] std::string text() const; ///< `update of door`
    bool operator==(const Breakpoint&) const = default;
};

struct BreakpointHit {
    Position position;          ///< Before a call, an event or the call that holds a line; just after anything else.
    std::size_t breakpoint = 0; ///< Its index.
    Serial object = noObject;
    Seq record = noSeq;           ///< None for a value's change, or a line.
    std::string conditionError{}; ///< Why a line's condition could not be tested. It then counts as true.
};

/// The hit in that frame that is nearest to `from`, and strictly beyond it.
[[nodiscard]] std::optional<BreakpointHit> findHit(const History& history, std::span<const Breakpoint> breakpoints,
                                                   FrameNumber frame, Position from, Direction direction);

} // namespace fw
