#pragma once

#include "core/debug/history/field_log.h"
#include "core/debug/history/move_log.h"
#include "core/debug/history/stored_call_list.h"

namespace fw {

/// One run of a phase: there is one for each fixed step and each draw pass.
struct PhaseSpan {
    PhaseId phase;
    int round = 0;            ///< Which fixed step or draw pass, from 0.
    Serial camera = noObject; ///< Of a draw pass.
    Seq first = 0;            ///< Its records are those from `first` up to `end`.
    Seq end = 0;
    std::uint32_t calls = 0; ///< Outermost ones.
    bool idle = true;        ///< Nothing happened in it.
};

/// Something to flag on an object's lane.
struct Marker {
    enum class Kind : std::uint8_t { Event, Alarm, Collision, Log, Warning, Error };

    Kind kind = Kind::Event;
    CallbackId callback;      ///< Of an event, an alarm or a collision. A task counts as an alarm.
    Serial object = noObject; ///< None for a message about the whole world.
    Seq record = noSeq;
};

/// A note that is kept as it came, since it explains a frame or says what was drawn.
struct KeptNote {
    Instant at;
    Serial object = noObject;
    std::variant<note::RequestEnded, note::CallSkipped, note::PutBack, note::Sketched, note::HazardRepeated> what;
};

/// A `RunMove` less its position.
struct KeptMove {
    std::uint32_t call = 0;
    Serial object = noObject;
    std::uint32_t source = 0; ///< Its number in the history.

    bool operator==(const KeptMove&) const = default;
};

/// Who wrote what one of a frame's logs holds from an offset on.
struct KeptWriter {
    static constexpr std::int32_t noCall = std::numeric_limits<std::int32_t>::min();

    std::uint32_t offset = 0;
    std::uint32_t writer = 0; ///< The number in the history of all but its call.
    std::int32_t by = noCall; ///< From the frame's `first`.
};

/// One record, or a run of calls. A trace has millions, so all that depends on their kind lies elsewhere in the frame.
struct LogEntry {
    enum class Kind : std::uint8_t { Run, PlainCall, Call, Request, Transition, Message };
    /// Of a record that is kept whole.
    template <class What>
    static constexpr Kind kindOf = std::is_same_v<What, CallRecord>      ? Kind::Call
                                   : std::is_same_v<What, RequestRecord> ? Kind::Request
                                                                         : Kind::Message;

    /// As a `CallRun`.
    struct Run {
        std::shared_ptr<const StoredCallList> callList;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        Serial camera = noObject;
        CallbackId callback;
        std::uint32_t firstMove = 0; ///< In the frame's `runMoves`.
        std::uint32_t moveCount = 0;
    };
    /// One without arguments, but for the name of one of the engine's own events.
    struct PlainCall {
        Seq inside = noSeq;
        Seq cause = noSeq;
        CallSite site;
        Serial camera = noObject;
        CallbackId callback;
        bool enabled = true;
        std::uint8_t event = 0;   ///< From 1, its place in the profile's `events`; 0 for none.
        std::uint32_t source = 0; ///< As for a `KeptMove`.
    };

    Seq seq = 0;
    std::uint32_t span = 0;
    std::uint32_t callsBefore = 0; ///< The span's outermost calls that began before it.
    std::uint32_t index = 0;       ///< In the frame's `runs` or `transitions`, or else its offset in `packed`.
    Kind kind = Kind::Run;
    bool isOutermost = false; ///< Of a single call.

    [[nodiscard]] bool isCall() const { return kind <= Kind::Call; }
};

/// The records that name others as their `by` or `cause`.
class EffectList {
public:
    using Link = std::pair<Seq, Seq>; ///< A cause and an effect.

    void add(Seq cause, Seq effect);
    [[nodiscard]] std::span<const Link> of(Seq cause) const; ///< In order.
    void eraseFrom(Seq effect);
    void shrinkToFit() { links_.shrink_to_fit(); }

private:
    mutable std::vector<Link> links_; ///< Sorted when they are asked for, which most never are.
    mutable bool isSorted_ = true;
};

/// What the moves of a frame and of those just before it come to.
struct MoveShortcut {
    std::size_t frames = 0;
    MoveLog moves;
};

/// All that happened in one frame. `History` reads records out of it.
struct FrameLog {
    double seconds = 0; ///< Its length. It and the next three are as in `FrameEnd`.
    std::optional<int> fixedSteps;
    std::int64_t droppedFixedSteps = 0;
    bool cutShort = false;
    Seq first = 0; ///< Its records are those from `first` up to `end`.
    Seq end = 0;
    std::vector<PhaseSpan> spans; ///< Never empty.
    std::vector<Marker> markers;

    std::vector<LogEntry> entries;
    std::vector<LogEntry::Run> runs;
    std::vector<TransitionRecord> transitions;
    ByteWriter packed;                                     ///< The other entries' records.
    std::shared_ptr<const std::vector<KeptMove>> runMoves; ///< Shared with the frame before, if they are the same.
    std::vector<Vec3> runPositions;                        ///< One for each of `runMoves`.
    std::vector<Change> changes;
    MoveLog moves;
    FieldLog fields;
    std::array<std::vector<KeptWriter>, 3> writers; ///< Of `moves`, `changes` and `fields`.
    std::vector<MoveShortcut> shortcuts;            ///< Each longer than the one before.
    std::vector<KeptNote> notes;
    EffectList effects;           ///< Of this frame's records, in whichever frame they came.
    std::vector<Serial> ended;    ///< Objects that were destroyed or dropped.
    Serial lastSerial = noObject; ///< The highest so far.
    std::size_t bytes = 0;

    /// Those that hold the records from `from` up to `to`.
    [[nodiscard]] std::span<const LogEntry> entriesIn(Seq from, Seq to) const;
    [[nodiscard]] Position endPosition(FrameNumber number) const;

    // Each gives nothing for an entry of another kind.

    [[nodiscard]] const LogEntry::Run* runOf(const LogEntry& entry) const {
        return entry.kind == LogEntry::Kind::Run ? &runs[entry.index] : nullptr;
    }
    [[nodiscard]] const TransitionRecord* transitionOf(const LogEntry& entry) const {
        return entry.kind == LogEntry::Kind::Transition ? &transitions[entry.index] : nullptr;
    }
    [[nodiscard]] std::optional<LogEntry::PlainCall> plainCallOf(const LogEntry& entry) const;
    /// A request, a message or a call with arguments.
    template <class What>
    [[nodiscard]] std::optional<What> wholeAs(const LogEntry& entry) const;

    // These add to `packed`, and give the offset.

    std::uint32_t keep(Seq seq, const LogEntry::PlainCall& call);
    template <class What>
    std::uint32_t keepWhole(Serial object, const What& what);

    [[nodiscard]] Serial objectOf(const LogEntry& entry) const; ///< None for a run.
    [[nodiscard]] std::uint32_t recordCount(const LogEntry& entry) const {
        const LogEntry::Run* run = runOf(entry);
        return run != nullptr ? run->count + run->moveCount : 1;
    }
    [[nodiscard]] std::uint32_t outermostCalls(const LogEntry& entry) const {
        const LogEntry::Run* run = runOf(entry);
        return run != nullptr ? run->count : entry.isOutermost ? 1 : 0;
    }

    [[nodiscard]] std::span<const KeptMove> movesOf(const LogEntry::Run& run) const {
        return run.moveCount > 0 ? std::span(*runMoves).subspan(run.firstMove, run.moveCount)
                                 : std::span<const KeptMove>();
    }
    [[nodiscard]] Vec3 positionOf(const KeptMove& move) const {
        return runPositions[static_cast<std::size_t>(&move - runMoves->data())];
    }
    /// The record of an entry's outermost call with that index.
    [[nodiscard]] Seq seqOfCall(const LogEntry& entry, std::uint32_t call) const;
    /// The record of one of a run's `movesOf`.
    [[nodiscard]] Seq seqOfMove(const LogEntry& entry, const KeptMove& move) const;
    /// How many of an entry's outermost calls come before that record.
    [[nodiscard]] std::uint32_t callsBefore(const LogEntry& entry, Seq seq) const;
};

/// The part of one frame that lies between two positions.
struct FrameSlice {
    FrameNumber frame = 0;
    std::span<const LogEntry> entries; ///< A run at either end may reach beyond the slice.
    std::span<const Change> changes;
    MoveLog::Slice moves;
    FieldLog::Slice fields;
    std::span<const KeptNote> notes;
};

} // namespace fw
