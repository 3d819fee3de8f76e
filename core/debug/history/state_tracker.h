#pragma once

#include "core/debug/history/frame_log.h"
#include "core/debug/history/mirror.h"

namespace fw {

/// Turns what a world reports into changes: applies each to a mirror, and adds it to the frame's log.
class StateTracker {
public:
    using Infos = std::vector<std::unique_ptr<ObjectInfo>>;

    /// `log` is whichever frame is being recorded. All three must outlive the tracker.
    StateTracker(Mirror& mirror, Infos& infos, FrameLog& log) : mirror_(mirror), infos_(infos), log_(log) {}

    /// When that which follows happens: before the record `next` begins.
    void setTime(FrameNumber frame, Seq next) {
        frame_ = frame;
        now_ = instantBefore(next);
    }
    [[nodiscard]] Instant now() const { return now_; }

    void stateBegan();
    void requested(const Record& record, const RequestRecord& request);
    void transitioned(Seq seq, const TransitionRecord& transition);
    /// Needs no `setTime`: reading the time straight back would stall the processor once for each object.
    void moved(Seq next, Serial serial, const Transform& to) {
        log_.moves.add(instantBefore(next), serial, mirror_.editTransform(serial), to, false);
    }

    void noted(Serial serial, const note::Created& created);
    void noted(Serial serial, const note::Placed& placed);
    void noted(Serial serial, const note::OwnFlagSet& flag);
    void noted(Serial serial, const note::CombinedSet& combined);
    void noted(Serial serial, const note::SpawnEnded& ended);
    void noted(Serial serial, const note::ComponentTouched& touched);
    void noted(Serial serial, const note::ComponentEnded& ended);
    void noted(Serial serial, const note::AlarmTicked& tick);
    void noted(Serial /*serial*/, const note::EventEnded& ended) { leaveQueue(ended.request); }

private:
    [[nodiscard]] Instant instantBefore(Seq next) const {
        return {static_cast<std::uint32_t>(log_.spans.size() - 1), static_cast<std::uint32_t>(next - log_.first)};
    }
    void giveFirstTransform(Serial serial, const Transform& to) {
        log_.moves.add(now_, serial, mirror_.editTransform(serial), to, true);
    }
    void add(Serial serial, decltype(Change::what) what);
    void setStatus(Serial serial, const Status& status, Seq record = noSeq);
    void place(Serial serial, change::Place to);
    void setComponent(Serial serial, std::uint16_t index, ComponentState state, bool initial);
    void setAlarm(Serial serial, Alarm alarm);
    void spawnRequested(const Record& record, const RequestRecord& request);
    void flagRequested(const Record& record, const RequestRecord& request);
    void marked(Seq seq, const TransitionRecord& transition);
    void end(Serial serial, Status status, Seq record);
    void dropFlagRequest(Status& status);
    void joinQueue(const Record& record, Phase due);
    void leaveQueue(Seq request);

    Mirror& mirror_;
    Infos& infos_;
    FrameLog& log_;
    FrameNumber frame_ = 0;
    Instant now_;
    std::optional<Record> lastRemoval_; ///< It joins the queue only if it marks its target.
};

} // namespace fw
