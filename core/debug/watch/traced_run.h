#pragma once

#include "core/debug/history/history.h"
#include "core/debug/watch/traced_frame.h"

namespace fw {

/// Goes through a history a frame at a time, and sorts what was done by the call that did it.
class TracedRun {
public:
    /// The history must outlive it, and may grow between two frames.
    explicit TracedRun(const History& history);

    /// False if the history has no next frame up to `last`, or has dropped it.
    bool readFrame(FrameNumber last);

    [[nodiscard]] const History& history() const { return history_; }
    /// The last that was read. What points into it lasts through the next.
    [[nodiscard]] const TracedFrame& frame() const { return frames_.back(); }
    [[nodiscard]] const WorldState& state() const { return state_; } ///< As that frame ends.
    /// Any write has said whether it built on the old value.
    [[nodiscard]] bool tellsOfRelativeWrites() const { return tellsOfRelativeWrites_; }

    /// It is that object, or lies below it.
    [[nodiscard]] bool isPartOf(Serial object, Serial whole) const;
    /// Its function did the same a frame or two before.
    [[nodiscard]] bool repeats(const TracedEffect& effect) const { return wasSeenBefore(*effect.call, effect.place); }
    /// It is not what its call does in every frame. In that call's first frame there is no telling.
    [[nodiscard]] bool isDeliberate(const TracedEffect& effect) const;

private:
    [[nodiscard]] bool wasSeenBefore(const TracedCall& call, const TracedPlace& place) const;
    [[nodiscard]] TracedCall* callAt(Seq seq);
    void readRecords(std::vector<Record> records, std::span<const Change> changes);
    void add(const Record& record, CallRecord& call);
    void add(const Record& record, RequestRecord& request);
    void add(const Record& record, const TransitionRecord& transition);
    void add(const Record& /*record*/, const MessageRecord& /*message*/) {}
    void readWrites(const FrameSlice& slice);
    template <class Step>
    void addWrite(const Step& step, int component, std::string_view name, Value from, Value to);
    void addWrites(const Change& change, const change::Component& component);
    void addWrites(const FieldChange& change);

    const History& history_;
    WorldState state_;
    Position position_;
    std::deque<TracedFrame> frames_;            ///< The last few.
    std::unordered_map<Serial, Seq> removedAt_; ///< By the transition, like `disabledAt_`.
    std::unordered_map<Serial, Seq> disabledAt_;
    bool tellsOfRelativeWrites_ = false;
};

} // namespace fw
