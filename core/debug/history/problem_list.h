#pragma once

#include "core/debug/history/object_state.h"

#include <unordered_map>

namespace fw {

/// Warnings or errors from one site. It outlasts the frames in which they happened.
struct Problem {
    Seq seq = noSeq; ///< The first of them, like `frame`, `phase` and `message`.
    FrameNumber frame = 0;
    std::string phase;
    MessageRecord message;
    ObjectId object; ///< The id of `message.object`.
    std::uint64_t count = 1;
};

/// A run's warnings and errors, counted by site.
class ProblemList {
public:
    [[nodiscard]] const std::vector<Problem>& all() const { return problems_; } ///< In the order of their `seq`.
    [[nodiscard]] const Problem* find(Seq first) const;

    /// `object` is that of the message.
    void add(const Record& message, const ObjectInfo& object, const std::string& phase);
    void add(const note::HazardRepeated& repeat);
    // These undo them, newest first.
    void takeBack(const Record& message, const ObjectInfo& object);
    void takeBack(const note::HazardRepeated& repeat);

private:
    [[nodiscard]] Problem* edit(Seq first) { return const_cast<Problem*>(find(first)); }

    std::vector<Problem> problems_;
    std::unordered_map<std::string, Seq> sites_; ///< Of all but the hazards, which the source counts.
};

} // namespace fw
