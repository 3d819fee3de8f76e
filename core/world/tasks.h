#pragma once

#include "core/world/caller.h"
#include "core/world/clock.h"

#include <compare>
#include <map>
#include <set>

namespace fw::runtime {

/// The schedule of the tasks that wait. A `TaskRunner` keeps the tasks themselves.
class Tasks {
public:
    Tasks(const Tree& tree, const FramePosition& position, const Clock& clock, const SceneOrder& order,
          const CallStack& stack, Tracer& tracer, Caller& caller)
        : tree_(tree), position_(position), clock_(clock), order_(order), stack_(stack), tracer_(tracer),
          caller_(caller) {}

    void wait(TaskRunner& runner, TaskId task, WaitLength length); ///< For the running component.

    // These drop the waits of what has ended.
    void endWith(ComponentHandle component, Seq cause);
    void endWith(ObjectHandle object, Seq cause);

    void beginUpdate(); ///< Counts down, and settles which tasks this `update` resumes.
    [[nodiscard]] bool hasDue() const { return !due_.empty(); }
    [[nodiscard]] std::uint64_t nextTurn() const { return due_.back().first; } ///< See `SceneOrder::turnOf`.
    bool resumeNext(CallBudget& budget);                                       ///< False if it paused before the call.

private:
    struct Key {
        Serial object = noObject;
        std::uint16_t component = 0;
        TaskId task = 0;

        auto operator<=>(const Key&) const = default;
    };
    /// It is over when neither frames nor time are left.
    struct Wait {
        TaskRunner* runner;
        Slot slot;
        FrameNumber madeIn;
        FrameNumber framesLeft;
        std::chrono::nanoseconds timeLeft;
        Seq request = noSeq;
    };
    using Waits = std::map<Key, Wait>;

    [[nodiscard]] Seq record(const Key& key, const Wait& wait, WaitLength length);
    Waits::iterator drop(Waits::iterator entry, Seq cause);
    void noteStandstill(const Key& key, bool standsStill);

    const Tree& tree_;
    const FramePosition& position_;
    const Clock& clock_;
    const SceneOrder& order_;
    const CallStack& stack_;
    Tracer& tracer_;
    Caller& caller_;

    Waits waits_;
    std::vector<std::pair<std::uint64_t, Key>> due_;           ///< With their turns. The last is resumed first.
    std::set<std::pair<Serial, std::uint16_t>> standingStill_; ///< The components of which the observer knows that.
};

} // namespace fw::runtime
