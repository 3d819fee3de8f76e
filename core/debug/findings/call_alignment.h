#pragma once

#include "core/debug/findings/suspects.h"

namespace fw {

/// Identifies a call alike in both runs, whatever the order of siblings.
struct CallKey {
    std::array<std::uint64_t, 3> lineages{}; ///< Of its object, its sender and the other object of its collision.
    std::uint16_t component = 0;
    std::string event;
    std::string key;
    int repeat = 0; ///< How many calls like it came earlier in the span.

    auto operator<=>(const CallKey&) const = default;
};

/// An outermost call, and the values that it changed.
struct CallEffect {
    CallKey key;
    std::uint32_t place = 0;
    Serial object = noObject;
    Serial actor = noObject; ///< The object or, for a custom event, its sender.
    Serial other = noObject; ///< Of a collision.
    CallbackId callback;
    /// What it changed: an object, and the last part of a `Difference::property`, or nothing if that is hard to say.
    std::vector<std::pair<Serial, std::string>> writes;

    [[nodiscard]] Serial partner() const { return other != noObject ? other : actor; }
};

/// The calls of one span of one run.
class SpanCalls {
public:
    SpanCalls(const LockstepRuns& runs, std::size_t side, FrameNumber frame, std::uint32_t span);

    [[nodiscard]] const std::vector<CallEffect>& all() const { return calls_; }
    [[nodiscard]] const CallEffect* find(const CallKey& key) const;
    /// Those that wrote that value, in order.
    [[nodiscard]] std::vector<const CallEffect*> writersOf(Serial object, std::string_view property) const;

private:
    void add(const Record& record, const LockstepRuns& runs, std::size_t side);
    void add(const Change& change, CallEffect& call) const;
    CallEffect& callAt(FrameNumber frame, Instant instant);

    const History& history_;
    std::vector<CallEffect> calls_;
    std::map<CallKey, std::uint32_t> places_;
    std::map<CallKey, int> repeats_;
};

/// Matches up the calls of one span in the two runs. Its functions take and return the left run's calls, except that
/// `left` takes a call of either run.
class CallAlignment {
public:
    CallAlignment(const LockstepRuns& runs, FrameNumber frame, std::uint32_t span);

    [[nodiscard]] const SpanCalls& side(std::size_t index) const { return sides_[index]; }
    [[nodiscard]] const CallEffect* left(const CallEffect& call) const { return sides_[0].find(call.key); }

    /// Their actors differ, and the right run makes them in the other order.
    [[nodiscard]] bool changedPlaces(const CallEffect& a, const CallEffect& b) const;
    /// The same, or they are two collisions of one object.
    [[nodiscard]] bool conflict(const CallEffect& a, const CallEffect& b) const;
    /// All that changed places with any other call.
    [[nodiscard]] std::vector<const CallEffect*> displaced() const;

    [[nodiscard]] Suspects alone(const CallEffect& subject) const;
    [[nodiscard]] Suspects pair(const CallEffect& subject, const CallEffect& partner) const;
    /// The subject and every actor whose call changed places with it. `writersOnly` leaves out calls that wrote
    /// nothing.
    [[nodiscard]] std::optional<Suspects> around(const CallEffect& subject, bool writersOnly) const;

private:
    [[nodiscard]] bool areReversed(const CallEffect& a, const CallEffect& b) const;
    [[nodiscard]] Suspects::Actor actorOf(const CallEffect& call, Serial actor, bool first = false) const;

    const History& history_;
    std::array<SpanCalls, 2> sides_;
    FrameNumber frame_;
    PhaseId phase_;
};

} // namespace fw
