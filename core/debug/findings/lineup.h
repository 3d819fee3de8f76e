#pragma once

#include "core/debug/findings/suspects.h"

namespace fw {

/// An outermost call, and what came of it.
struct Deed {
    std::string key; ///< The same for the same call in the other run.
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
class Deeds {
public:
    Deeds(const TwinRuns& twins, std::size_t side, FrameNumber frame, std::uint32_t span);

    [[nodiscard]] const std::vector<Deed>& all() const { return deeds_; }
    [[nodiscard]] const Deed* find(const std::string& key) const;
    /// Those that wrote that value, in order.
    [[nodiscard]] std::vector<const Deed*> writersOf(Serial object, std::string_view property) const;

private:
    void add(const Record& record, const TwinRuns& twins, std::size_t side);
    void add(const Change& change, Deed& deed) const;
    Deed& deedAt(FrameNumber frame, Instant instant);

    const History& history_;
    std::vector<Deed> deeds_;
    std::unordered_map<std::string, std::uint32_t> places_;
    std::unordered_map<std::string, int> repeats_;
};

/// One span in both runs. But for `left`, its functions take and give the left run's calls.
class Lineup {
public:
    Lineup(const TwinRuns& twins, FrameNumber frame, std::uint32_t span);

    [[nodiscard]] const Deeds& side(std::size_t index) const { return sides_[index]; }
    [[nodiscard]] const Deed* left(const Deed& deed) const { return sides_[0].find(deed.key); }

    /// They are on behalf of two objects, and the right run makes them in the other order.
    [[nodiscard]] bool changedPlaces(const Deed& a, const Deed& b) const;
    /// The same, or they are two collisions of one object.
    [[nodiscard]] bool areRivals(const Deed& a, const Deed& b) const;
    /// All that changed places with any other call.
    [[nodiscard]] std::vector<const Deed*> displaced() const;

    [[nodiscard]] Suspects alone(const Deed& victim) const;
    [[nodiscard]] Suspects pair(const Deed& victim, const Deed& partner) const;
    /// With all whose calls changed places with the victim's; if `busyOnly`, only those that changed anything.
    [[nodiscard]] std::optional<Suspects> around(const Deed& victim, bool busyOnly) const;

private:
    [[nodiscard]] bool areReversed(const Deed& a, const Deed& b) const;
    [[nodiscard]] Suspects::Actor actorOf(const Deed& deed, Serial actor, bool first = false) const;

    const History& history_;
    std::array<Deeds, 2> sides_;
    FrameNumber frame_;
    PhaseId phase_;
};

} // namespace fw
