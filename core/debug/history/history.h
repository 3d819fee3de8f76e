#pragma once

#include "core/debug/history/frame_log.h"
#include "core/debug/history/problem_list.h"
#include "core/debug/history/world_state.h"

#include <deque>
#include <unordered_map>

namespace fw {

struct Keyframe;

/// What a run did, frame by frame. A `Recorder` writes it. Read it only between frames.
class History {
public:
    static constexpr std::size_t defaultBudgetBytes = std::size_t{512} << 20U;

    History();
    /// It is empty until the frame after the keyframe's is recorded.
    explicit History(const Keyframe& keyframe);
    History(const History&) = delete;
    History& operator=(const History&) = delete;

    // Frames. A history that has been handed out has at least one.

    [[nodiscard]] bool isEmpty() const { return frames_.empty(); }
    [[nodiscard]] FrameNumber firstFrame() const { return numbers_.front(); } ///< The oldest that is kept.
    [[nodiscard]] FrameNumber lastFrame() const { return numbers_.back(); }
    [[nodiscard]] std::size_t framesRecorded() const { return framesRecorded_; } ///< The dropped ones too.
    [[nodiscard]] bool keeps(FrameNumber number) const { return number >= firstFrame() && number <= lastFrame(); }
    /// An idle frame for one that is not kept, or that a trace says nothing about.
    [[nodiscard]] const FrameLog& frame(FrameNumber number) const;
    [[nodiscard]] const PhaseSpan& span(Position position) const;
    /// The nearest frame beyond that one that is not a gap in a trace.
    [[nodiscard]] std::optional<FrameNumber> frameBeyond(FrameNumber number, Direction direction) const;

    // Positions.

    [[nodiscard]] Position begin() const { return {firstFrame(), 0, 0}; }
    [[nodiscard]] Position end() const { return endOf(lastFrame()); }
    [[nodiscard]] Position endOf(FrameNumber number) const;
    [[nodiscard]] Position clamp(Position position) const; ///< The nearest that exists and is kept.
    /// None at the `end`, or at the `begin`.
    [[nodiscard]] std::optional<Position> step(Position from, Step unit, Direction direction) const;
    /// Just before the outermost call that is, or holds, that record. None if its frame is not kept.
    [[nodiscard]] std::optional<Position> before(Seq seq) const;
    /// The first position at which that record has happened, and its outermost call has returned.
    [[nodiscard]] std::optional<Position> after(Seq seq) const;
    /// The first record that has not happened at that position: the call about to be made, if there is one.
    [[nodiscard]] Seq seqAt(Position position) const;
    [[nodiscard]] Instant instantAt(Position position) const; ///< All up to and including it has happened.
    [[nodiscard]] Position positionOf(FrameNumber number, Instant instant) const;

    /// What happened after `from`, up to and including `to`, which must not come before it.
    [[nodiscard]] std::vector<FrameSlice> between(Position from, Position to) const;
    /// As few moves as it has that come to the same as the moves of those slices. They are in no order of time.
    [[nodiscard]] std::vector<MoveLog::Slice> movesBetween(Position from, Position to) const;

    // Records. Calls are expanded on demand, so ask only for those that you show.

    [[nodiscard]] std::optional<Record> record(Seq seq) const; ///< None if its frame is not kept.
    /// None unless that record is kept and is of that kind.
    template <class Kind>
    [[nodiscard]] std::optional<Kind> recordAs(Seq seq) const {
        const auto found = record(seq);
        const Kind* what = found ? std::get_if<Kind>(&found->what) : nullptr;
        return what != nullptr ? std::optional(*what) : std::nullopt;
    }
    [[nodiscard]] std::vector<Record> records(Seq first, Seq end) const;
    /// Those of one frame that are about any of these objects, which must be sorted.
    [[nodiscard]] std::vector<Record> recordsAbout(FrameNumber number, std::span<const Serial> objects) const;
    /// The frame's requests, transitions and messages: all but its calls.
    [[nodiscard]] std::vector<Record> recordsButCalls(FrameNumber number) const;
    /// Who got the calls of a run. Valid while you hold it.
    [[nodiscard]] CallList callListOf(const LogEntry::Run& run) const { return callLists_.get(run.callList); }
    /// The records whose `by` or `cause` is that one, in order.
    [[nodiscard]] std::vector<Seq> effectsOf(Seq seq) const;
    /// One of `FrameLog::movesOf` that entry, as a record.
    [[nodiscard]] Record recordOfMove(FrameNumber number, const LogEntry& entry, const KeptMove& move) const;
    [[nodiscard]] const std::string& callName(const Record& call) const {
        return profile_->nameOf(std::get<CallRecord>(call.what).callback);
    }
    [[nodiscard]] const std::string& phaseName(const Record& record) const { return profile_->nameOf(record.phase); }
    [[nodiscard]] std::string_view eventOf(const LogEntry::PlainCall& call) const;
    [[nodiscard]] std::string_view typeName(std::uint16_t type) const { return profile_->components[type].name; }

    [[nodiscard]] const Source& source(std::uint32_t number) const { return sources_[number]; } ///< 0 is none.

    // Who wrote one of that frame's own moves or changes. None if the source did not say.

    [[nodiscard]] std::optional<note::Writer> writerOf(FrameNumber number, const Move& move) const;
    [[nodiscard]] std::optional<note::Writer> writerOf(FrameNumber number, const Change& change) const;
    [[nodiscard]] std::optional<note::Writer> writerOf(FrameNumber number, const FieldChange& change) const;

    // Objects. Serials run from 1 to `lastSerial`, and may have gaps.

    [[nodiscard]] Serial lastSerial() const { return static_cast<Serial>(objects_.size() - 1); }
    /// One with an empty id and lifetime if it ended before the first kept frame, or is `noObject`.
    [[nodiscard]] const ObjectInfo& info(Serial serial) const;
    /// The last object to have had that id. `Moment::find` gives the one that it means at a moment.
    [[nodiscard]] Serial find(std::string_view id) const;
    /// The last to have had it by the end of that frame, or else the first.
    [[nodiscard]] Serial findIn(FrameNumber number, std::string_view id) const;
    [[nodiscard]] std::vector<Serial> findAll(const std::vector<ObjectId>& ids) const; ///< All that had one, sorted.
    [[nodiscard]] bool hasComponent(Serial serial, ComponentRole role) const;          ///< As it was made.

    // Messages.

    [[nodiscard]] const std::deque<Seq>& messages() const { return messages_; } ///< Of the kept frames, logs too.
    [[nodiscard]] const std::vector<Problem>& problems() const { return problems_.all(); } ///< Also of dropped frames.
    [[nodiscard]] const Problem* problemAt(Seq first) const {
        return problems_.find(first);
    }                                                  ///< Null unless it began one.
    [[nodiscard]] std::vector<Problem> errors() const; ///< The first of each site.

    // The run as a whole.

    [[nodiscard]] const Profile& profile() const { return *profile_; }
    /// In order, from the one that held as the first kept frame began. Empty if the source did not say.
    [[nodiscard]] const std::vector<EnteredScene>& scenes() const { return scenes_; }
    [[nodiscard]] const EnteredScene* sceneAt(Position position) const; ///< Null if there is none.
    /// The settings and prefabs that held as that frame ended. Null if the source did not say.
    [[nodiscard]] const Scene* sceneIn(FrameNumber number) const;
    [[nodiscard]] bool hasTransforms() const { return hasTransforms_; }  ///< Of any object.
    [[nodiscard]] const WorldState& present() const { return present_; } ///< The state at `end`.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }           ///< Of the kept frames.

    /// The first frame to keep, for the frames to fit that budget. The last frame always stays.
    [[nodiscard]] FrameNumber firstFrameWithin(std::size_t budgetBytes) const;
    /// Returns the objects that ended in the dropped frames, and are now forgotten.
    std::vector<Serial> dropFramesBefore(FrameNumber number);
    /// Makes that kept frame the last. `state` is that at its end. The recorder must be a new one afterwards.
    void dropFramesAfter(FrameNumber number, const WorldState& state);
    [[nodiscard]] Keyframe keyframe() const; ///< Of the `end`.

private:
    friend class Recorder;

    /// The index in `frames_` of the one that holds that record.
    [[nodiscard]] std::optional<std::size_t> indexHolding(Seq seq) const;
    [[nodiscard]] std::optional<std::size_t> indexOf(FrameNumber number) const;
    [[nodiscard]] std::optional<Position> stopAfter(Position from, Step unit) const;
    [[nodiscard]] std::optional<Position> stopBefore(Position from, Step unit) const;
    /// From `first` up to `end`, as indexes in `frames_`.
    [[nodiscard]] std::vector<const MoveLog*> movesOfFrames(std::size_t first, std::size_t end) const;
    void addShortcuts(); ///< After each new frame.
    void dropFirstFrame(std::vector<Serial>& forgotten);
    void takeBackLastFrame(Seq end);
    void forgetObject(Serial serial);
    [[nodiscard]] std::optional<note::Writer> writerAt(const FrameLog& log, std::size_t list,
                                                       std::ptrdiff_t offset) const;

    std::deque<FrameLog> frames_;
    std::deque<FrameNumber> numbers_; ///< Of `frames_`.
    std::size_t framesRecorded_ = 0;
    FrameLog idleFrame_;
    std::vector<std::unique_ptr<ObjectInfo>> objects_;
    std::unordered_map<std::string_view, Serial> serials_;
    std::deque<Seq> messages_;
    ProblemList problems_;
    std::vector<Source> sources_ = std::vector<Source>(1);
    std::vector<note::Writer> writers_; ///< By `KeptWriter::writer`.
    std::shared_ptr<const Profile> profile_;
    std::vector<EnteredScene> scenes_;
    bool hasTransforms_ = false;
    WorldState present_;
    std::size_t bytes_ = 0;
    mutable CallListCache callLists_;
};

} // namespace fw
