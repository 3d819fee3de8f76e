#pragma once

#include "core/debug/history/recorder.h"

namespace fw {

/// Builds a history from records alone. It works out what a world would have reported beside them, and makes do where
/// links or transitions are missing.
class TraceReplayer {
public:
    /// Where a record stands. Frames must not go back.
    struct Place {
        FrameNumber frame = 0;
        std::string_view phase;
    };

    /// The history must be empty, and outlive the replayer.
    explicit TraceReplayer(History& history) : history_(history), recorder_(history) {}

    [[nodiscard]] Seq nextSeq() const { return next_; }
    [[nodiscard]] Recorder& recorder() { return recorder_; }
    /// Of an empty id, `noObject`. If `anew`, an id whose object has ended names another one.
    [[nodiscard]] Serial serialOf(std::string_view id, bool anew = false);

    // Each adds one record. Its links must lead to earlier records of the right kind, or nowhere.

    void add(Place place, CallRecord call);
    void add(Place place, RequestRecord request);
    void add(Place place, TransitionRecord transition, std::optional<bool> ownFlag);
    void add(Place place, MessageRecord message);
    /// Says that the run got that far, though it left no record there.
    void reach(Place place) { enter(place); }
    void finish() { endFrame(); }

private:
    [[nodiscard]] const ObjectState& state(Serial object) const { return history_.present().object(object); }
    void enter(Place place, const CallRecord* call = nullptr);
    void beginSpan(Phase phase, Serial camera);
    void endFrame();
    void put(decltype(Record::what) what);
    void tell(Serial object, decltype(Note::what) what) { recorder_.note({next_, object, what}); }

    /// Creates an object that the trace uses without having created it.
    void assumeAlive(Serial object);
    void create(Serial object, Serial parent, std::optional<bool> ownFlag);
    void reparent(Serial object, Serial parent);
    void switchFlag(TransitionRecord& transition);
    void applyFlagRequests();
    void tickAlarms(FrameNumber through);
    void deliver(CallRecord& call);
    void adoptOrphans();

    History& history_;
    Recorder recorder_;
    Seq next_ = 0;
    std::optional<FrameNumber> frame_;
    std::string phaseName_;
    Phase phase_ = Phase::Load;
    Seq spanStart_ = 0;
    Serial camera_ = noObject;
    std::optional<CallSite> firstCall_; ///< Of the span.
    std::array<int, phaseCount> rounds_{};
    FrameNumber tickedThrough_ = 0;
    std::set<Serial> withAlarms_;
    std::vector<Serial> destroyed_;            ///< In this span.
    std::unordered_map<Serial, Seq> removals_; ///< The last request to remove each object, until that happens.
};

} // namespace fw
