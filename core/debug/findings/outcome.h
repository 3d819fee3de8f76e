#pragma once

#include "core/debug/history/history.h"

namespace fw {

/// Among an object's values: its own flag once the request that waits is applied.
inline constexpr std::string_view requestedFlagName = "enabled from the next frame";
/// A value of no object.
inline constexpr std::string_view nextSceneName = "next scene";

/// A run's state at one moment, as values that do not depend on spawn numbers.
class Outcome {
public:
    /// `state` is a state of that history. Both must outlive it, unchanged.
    Outcome(const History& history, const WorldState& state);

    [[nodiscard]] bool exists(Serial serial) const { return object(serial).status.exists(); }
    /// Every value of one object that is compared, under the names that a `Difference` gives.
    [[nodiscard]] Fields valuesOf(Serial object) const;
    /// Where in the world the spawn with that id, or with that member, is. None unless it exists.
    [[nodiscard]] std::optional<Vec3> placeOfSpawn(std::string_view id) const;
    /// In words, the one that is asked for.
    [[nodiscard]] const std::string& nextScene() const { return nextScene_; }
    /// A quick test. If it says no, the two may still be alike.
    [[nodiscard]] bool isIdentical(Serial object, const Outcome& other, Serial otherObject) const;

    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] const ObjectState& object(Serial serial) const { return state_.object(serial); }
    [[nodiscard]] const Transform& transform(Serial serial) const { return state_.transform(serial); }

private:
    void addComponents(Serial object, Fields& values) const;

    void findVectorFields();

    const History& history_;
    const WorldState& state_;
    std::string nextScene_ = "none";
    std::unordered_map<Serial, ValueList> events_; ///< Those on their way, by target.
    /// Lists of three numbers that the last frame permuted. They are compared as vectors, in which order counts.
    std::set<std::tuple<Serial, std::size_t, std::string>> vectorFields_;
};

} // namespace fw
