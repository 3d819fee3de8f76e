#pragma once

#include "core/debug/history/component_state.h"
#include "core/debug/history/history.h"

namespace fw {

/// What one camera has been given to draw.
struct PassState {
    Serial camera = noObject;    ///< None in the one pass of a world without cameras.
    std::vector<CallSite> drawn; ///< Every component that got `draw`, in order.
    std::vector<Serial> culled;  ///< Sorted.
    std::vector<Sketch> sketches;

    FrameNumber frame = 0;
    Instant end;                        ///< Or how far it has got.
    std::vector<std::uint32_t> drawnAt; ///< For each of `drawn`, the `records` of the instant before its call.
    std::vector<Instant> sketchedAt;    ///< For each of `sketches`.
};

/// What the step that led to a moment did.
struct StepChanges {
    struct PutBack {
        Serial object = noObject;
        note::PutBack how;
    };

    Position since;
    std::vector<TransitionRecord> transitions;
    /// Destroyed, cancelled or dropped, in the order in which they went. Each one's state has the `parent` and
    /// `nextSibling` that it had; either may be in this list too.
    std::vector<Serial> deleted;
    std::vector<PutBack> putBacks;
};

/// Counts a moment's changes. It also grows from one run of a `Player` to the next.
using Revision = std::uint64_t;

struct MomentDelta {
    bool everything = false; ///< Read it all afresh: serials may mean other objects now. The rest is then empty.
    // Each is sorted.
    std::vector<Serial> placed;     ///< Those that were asked for, came, went or changed their parent.
    std::vector<Serial> status;     ///< Their `Status` or `isAboutToChange` changed.
    std::vector<Serial> moved;      ///< Their local transform changed; their descendants are not listed.
    std::vector<Serial> components; ///< A component, apart from its fields, or an alarm changed.
};

/// An authored component, with the properties that a run has changed.
[[nodiscard]] ComponentData withChanges(ComponentData authored, const ComponentState& state);

/// The world as it was at one position of a history, which must outlive it. Seeking costs what changed on the way.
class Moment {
public:
    /// At the history's end.
    explicit Moment(const History& history, Revision firstRevision = 1);

    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] Position position() const { return position_; }
    [[nodiscard]] const Profile& profile() const { return history_.profile(); }
    [[nodiscard]] const Scene* scene() const;                            ///< May be null.
    [[nodiscard]] const Prefab* findPrefab(std::string_view name) const; ///< As `EnteredScene` has it, like `prefabs`.
    [[nodiscard]] std::vector<const Prefab*> prefabs() const;
    [[nodiscard]] const PhaseSpan& span() const { return history_.span(position_); }
    [[nodiscard]] bool atFrameEnd() const { return position_ == history_.endOf(position_.frame); }
    /// The frame in which that phase next begins.
    [[nodiscard]] FrameNumber frameOfNext(PhaseId phase) const;
    [[nodiscard]] std::optional<Record> nextCall() const; ///< None at the end of a phase.

    /// `lastStep` will tell what one step of that size did to get there, whichever way the moment came.
    void seek(Position position, Step unit = Step::Frame);
    /// Follows `History::dropFramesBefore`. The moment must not stand in a dropped frame.
    void forget(std::span<const Serial> objects);

    // Objects.

    [[nodiscard]] const ObjectInfo& info(Serial serial) const { return history_.info(serial); }
    /// Any serial may be asked for. That of `noObject` has the top level as its children.
    [[nodiscard]] const ObjectState& object(Serial serial) const { return state().object(serial); }
    [[nodiscard]] const Transform& transform(Serial serial) const { return state().transform(serial); } ///< Local.
    [[nodiscard]] const WorldState& state() const {
        if (isPresent_ && history_.framesRecorded() != presentFrames_) [[unlikely]] {
            bringOwnState(nullptr);
        }
        return isPresent_ ? history_.present() : *own_;
    }
    /// Whatever its life. Of an id that is used again, the last object to have come by this moment, or else the first.
    [[nodiscard]] Serial find(std::string_view id) const;
    [[nodiscard]] std::size_t aliveCount() const { return state().aliveCount(); }
    [[nodiscard]] std::vector<Serial> objects() const; ///< All alive, depth first.
    /// Roots only, in the order asked. Each has its `parent` and `transform`, but is not among the children.
    [[nodiscard]] std::vector<Serial> pendingSpawns() const;
    /// Its combined state would flip if the pending requests to enable or disable took effect now.
    [[nodiscard]] bool isAboutToChange(Serial serial) const;
    [[nodiscard]] const std::vector<Serial>& aboutToChange() const { return aboutToChange_; } ///< Sorted.
    [[nodiscard]] Mat4 worldMatrix(Serial serial) const; ///< Costs its depth. Also for pending and destroyed ones.
    /// The origin's component with its current properties.
    [[nodiscard]] ComponentData componentData(Serial serial, std::size_t index) const;

    // Requests and drawing.

    [[nodiscard]] std::vector<PendingRequest> pending() const; ///< In the order asked.
    /// Those of this frame's `draw` so far, or before it begins, those of the last frame.
    [[nodiscard]] const std::vector<PassState>& passes() const;

    // Changes.

    [[nodiscard]] const StepChanges& lastStep() const;
    [[nodiscard]] std::vector<PropertyChange> changedProperties(Serial serial) const; ///< By the last step.
    [[nodiscard]] Revision revision() const { return revision_; }
    /// Of revision 0, `everything`.
    [[nodiscard]] MomentDelta changesSince(Revision revision) const;

private:
    class DeltaBuilder;

    [[nodiscard]] bool isNearerFromTheEnd() const;
    /// To `position_`, from wherever is nearer. `builder` may be null, and is told the changes on the way.
    void bringOwnState(DeltaBuilder* builder) const;
    /// Either may be null.
    void travel(Position from, Position to, WorldState* state, DeltaBuilder* builder) const;
    void findAboutToChange(MomentDelta& delta);
    [[nodiscard]] bool wouldBeOn(Serial serial) const;

    const History& history_;
    // At the history's end it shows the history's own state, so that playing does not make each change twice. Its own
    // then stays behind until it is needed.
    mutable bool isPresent_ = true;
    std::size_t presentFrames_; ///< What the history had recorded when it came there.
    mutable std::optional<WorldState> own_;
    mutable Position ownPosition_;
    Position position_;
    Position since_;
    std::vector<Serial> aboutToChange_;
    std::vector<std::uint8_t> listed_; ///< By serial: the lists of a delta that it is in. All 0 between seeks.
    Revision revision_;
    std::deque<MomentDelta> journal_; ///< The last leads to `revision_`.
    mutable std::optional<std::vector<PassState>> passes_;
    mutable std::optional<StepChanges> lastStep_;
};

} // namespace fw
