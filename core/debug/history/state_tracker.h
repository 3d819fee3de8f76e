#pragma once

#include "core/debug/history/frame_log.h"
#include "core/debug/history/world_state.h"

namespace fw {

/// Turns a run's events into changes: applies each to a world state, and adds it to the frame's log. It passes over an
/// event that contradicts the state, so that the objects always form a tree.
class StateTracker {
public:
    using Infos = std::vector<std::unique_ptr<ObjectInfo>>;

    /// `log` is whichever frame is being recorded. All three must outlive the tracker.
    StateTracker(WorldState& state, Infos& infos, FrameLog& log) : state_(state), infos_(infos), log_(log) {}

    void setProfile(const Profile& profile) { profile_ = &profile; }
    /// When that which follows happens: before the record `next` begins.
    void setTime(FrameNumber frame, Seq next) {
        frame_ = frame;
        now_ = instantBefore(next);
    }
    [[nodiscard]] Instant now() const { return now_; }

    void statePhaseBegan();
    /// Children that have outlived their parent, with no word on where they went, go to its nearest living ancestor.
    void adoptOrphans();
    void requested(const Record& record, const RequestRecord& request);
    void transitioned(Seq seq, const TransitionRecord& transition);
    void giveFirstTransform(Serial serial);
    /// Needs no `setTime`: reading the time straight back would stall the processor once for each object.
    void moved(Seq next, Serial serial, const Transform& to, TransformParts parts) {
        log_.moves.add(instantBefore(next), serial, state_.editTransform(serial), to, parts, false);
    }
    void fieldSet(Seq next, Serial serial, std::uint16_t component, std::string_view name, const Value& value);

    void noted(Serial serial, note::Appeared appeared);
    void noted(Serial serial, note::Handles handles) { infos_[serial]->callbacks = handles.callbacks; }
    void noted(Serial serial, note::OwnFlagSet flag);
    void noted(Serial serial, note::CombinedSet combined);
    void noted(Serial serial, note::RequestEnded ended);
    void noted(Serial serial, note::AlarmSet alarm);
    void noted(Serial serial, note::ComponentValues values);
    void noted(Serial serial, note::ComponentEnded ended);
    void noted(Serial serial, note::Suspended suspended);

private:
    [[nodiscard]] Instant instantBefore(Seq next) const {
        return {static_cast<std::uint32_t>(log_.spans.size() - 1), static_cast<std::uint32_t>(next - log_.first)};
    }
    void add(Serial serial, decltype(Change::what) what);
    void setStatus(Serial serial, const Status& status, Seq record = noSeq);
    void place(Serial serial, change::Place to);
    void setComponent(Serial serial, std::uint16_t index, ComponentState state, bool initial);
    void spawnRequested(Seq seq, const RequestRecord& request);
    void create(Seq seq, const TransitionRecord& created);
    bool rememberSceneChange(Serial serial, Seq cause); ///< False if that request is none.
    void postponeWaits(Serial serial, const Suspension& ended);
    void reparent(Serial serial, Serial parent, Serial before);
    void end(Serial serial, const Status& status, Seq record);

    WorldState& state_;
    Infos& infos_;
    FrameLog& log_;
    const Profile* profile_ = nullptr;
    FrameNumber frame_ = 0;
    Instant now_;
    std::vector<Serial> destroyedParents_; ///< In this phase.
    /// Where a field with such a name was last found. Most objects have the same script as the one before.
    std::array<std::size_t, 32> fieldIndexes_{};
};

} // namespace fw
