#pragma once

#include "core/debug/breakpoints/breakpoints.h"
#include "core/debug/playback/examiner.h"

#include <chrono>

namespace fw {

enum class LineStep : std::uint8_t { Into, Over, Out };

/// Who changed a value, as it was asked at one moment.
struct WritesAnswer {
    ValueAddress value;
    std::string name; ///< As `valueName` gives it.
    Position position;
    std::optional<ValueWrites> writes; ///< None if the object or its component did not exist.
};

/// A run that can be stepped both ways. Its source gives a whole frame at a time, and a cursor moves through the
/// history, so the present and the past are shown alike. What the history has dropped, and what it never holds, such as
/// lines and writes, comes from running frames again, from the nearest checkpoint.
///
/// What may take long becomes a job: call `work` while `busy`. Any other command cancels the job. A job may put another
/// `history` and `moment` in place, so keep no reference to either; `Moment::changesSince` then says `everything`.
class Player {
public:
    using Progress = Job::Progress;

    /// Records the first frame, and stands before its first call. If the source is interrupted during a replay, that
    /// cancels the job. The budget is for the history, the checkpoints and the recording together.
    [[nodiscard]] static Result<std::unique_ptr<Player>> start(std::unique_ptr<RunSource> source,
                                                               std::size_t budgetBytes = History::defaultBudgetBytes);

    [[nodiscard]] const History& history() const { return run_->history(); }
    [[nodiscard]] const Moment& moment() const { return run_->moment(); }
    [[nodiscard]] Position position() const { return moment().position(); }
    /// Grows whenever the history is another, or has lost frames at its end.
    [[nodiscard]] std::uint64_t historyNumber() const { return historyNumber_; }
    /// Grows with each `replayWith`. While it stays, so does all that has happened up to `lastFrame`.
    [[nodiscard]] std::uint64_t sceneNumber() const { return sceneNumber_; }
    /// The run takes input, and can be replayed and branched. Without that, it can only be looked at.
    [[nodiscard]] bool canReplay() const { return run_->setup() != nullptr; }
    [[nodiscard]] bool isLive() const { return run_->source().isLive(); }
    /// Scene, files and recording so far: what to save or export. It must be that `canReplay`.
    [[nodiscard]] const RunSetup& setup() const { return *run_->setup(); }
    /// The furthest frame reached. After a replay to a dropped frame it lies beyond the history's.
    [[nodiscard]] FrameNumber lastFrame() const;
    /// The next frame has never been run: it takes new input and a new length.
    [[nodiscard]] bool inPresent() const { return position().frame >= lastFrame(); }
    [[nodiscard]] std::optional<StopReason> stopReason() const { return run_->source().stopReason(); }
    /// The frame that holds a record, also if it has been dropped.
    [[nodiscard]] std::optional<FrameNumber> frameOf(Seq record) const;
    [[nodiscard]] const Checkpoints& checkpoints() const { return checkpoints_; }
    void setBudget(std::size_t bytes);
    /// Records all the frames of a source that has an end, such as a file. The cursor stays.
    void recordToEnd();

    // Moving.

    /// False if there is nowhere to go. A step back into a dropped frame starts a job.
    bool step(Step unit, Direction direction = Direction::Forward);
    /// A frame of real-time play: to the next end of a frame, or to a breakpoint or an error on the way. `length` is
    /// recorded, unless that frame has been run before. It may leave a job. False if there is nowhere to go.
    bool play(std::optional<std::chrono::nanoseconds> length);
    /// Starts a job if that frame is not kept. A position that does not exist gives the nearest.
    void seek(Position position);
    void seekFrame(FrameNumber frame);            ///< To its end.
    void seek(FrameNumber frame, FrameTime time); ///< To the first position at which that time has passed.

    // Lines. On a line, the moment is the one just before the outermost call that holds it.

    /// Null unless the cursor stands on a line.
    [[nodiscard]] const LineState* line() const { return line_ ? &*line_ : nullptr; }
    /// Starts a job. From between calls, it goes to the nearest line in that direction. Past a call's last line, or its
    /// first, it goes to the moment after the call, or before it.
    void stepLine(LineStep step, Direction direction);

    // Who changed this?

    /// Starts a job that sets `writes`, for the cursor's moment or line. For what has been destroyed it tells of the
    /// last moment at which that was there.
    void askWrites(ValueAddress value);
    [[nodiscard]] const std::optional<WritesAnswer>& writes() const { return writes_; }

    // Acting.

    /// For `between` of the frame after the cursor's; a length replaces one queued before. In the past this branches:
    /// a job replays to the cursor, and the later frames are gone. More can be queued meanwhile.
    void queue(Input input);
    [[nodiscard]] const std::vector<Input>& queued() const { return queued_; }
    void unqueue(std::size_t index);
    /// Keys that are down once the cursor's frame and the queued input are through.
    [[nodiscard]] std::vector<std::string> heldKeys() const;
    /// Starts a job that drops the frames after the cursor's. Nothing happens in the present.
    void branch();
    /// Starts a job that runs to the cursor with that setup's scene, recording and files. Other files are read anew.
    [[nodiscard]] Result<void> replayWith(RunSetup other);

    // Breakpoints.

    void setBreakpoints(std::vector<Breakpoint> breakpoints);
    /// Has playing and running forwards stop on the line of a script's error.
    void setStopsAtErrors(bool stops) { stopsAtErrors_ = stops; }
    /// Starts a job. Forwards it runs new frames until there is a hit; backwards it ends where the run begins.
    void runToBreakpoint(Direction direction);
    /// The one that the cursor has just stopped at.
    [[nodiscard]] const std::optional<BreakpointHit>& hit() const { return hit_; }
    /// The error that the cursor has just stopped at. It is on a `line`, unless the script never ran.
    [[nodiscard]] const std::optional<MessageRecord>& errorHit() const { return errorHit_; }

    // Jobs.

    [[nodiscard]] bool busy() const { return job_.has_value(); }
    /// Does at least one piece of the job, and goes on for about that long.
    void work(std::chrono::nanoseconds slice);
    void finishJob();
    [[nodiscard]] Progress progress() const { return job_ ? job_->progress() : Progress(); }
    /// A cancelled replay leaves the run as it was, without the input that would have branched it.
    void cancel();
    /// What has gone wrong since the last call, as a clause: a process has died.
    [[nodiscard]] std::optional<std::string> takeFailure();

private:
    /// Where a search begins.
    struct Cursor {
        Position position;
        std::optional<LineStop> line;
        bool atStart = false; ///< Nothing has been shown yet, not even the top levels before the first call.
    };

    Player(std::unique_ptr<RecordedRun> run, std::size_t budgetBytes);

    // player.cpp
    void begin(Job job);
    void moveTo(Position position, Step unit);
    /// Makes sure that the history goes on past the cursor. False if the run has ended.
    bool extendHistory(std::optional<std::chrono::nanoseconds> length = std::nullopt);
    bool runFrame(std::optional<std::chrono::nanoseconds> length);
    void keepWithinBudget(RecordedRun* coming = nullptr);
    [[nodiscard]] Checkpoints::Needs needsAt(FrameNumber cursor) const;
    [[nodiscard]] Cursor cursor() const;

    // player_replay.cpp
    Job reach(Position target, Step unit);
    Job reach(FrameNumber frame, FrameTime time);
    Job recordUpTo(RecordedRun& run, FrameNumber frame, Checkpoints& checkpoints);
    Job replayOther(std::unique_ptr<RecordedRun> run, Position target, Step unit);
    Job branchByReplay();
    void cutAtCursor();
    void show(std::unique_ptr<RecordedRun> run);

    // player_search.cpp
    Job playFrame();
    Job searchForward();
    Job searchBackward();
    Job stopInFrame(FrameNumber frame, Cursor from);
    Job stopAtNearer(std::optional<BreakpointHit> hit, FrameNumber frame, FrameAnswer found, Direction direction);
    Job stopAtError(Record error);
    [[nodiscard]] std::optional<Record> errorIn(FrameNumber frame, const Cursor& from) const;
    [[nodiscard]] query::Line lineBreakpointsIn(FrameNumber frame, const Cursor& from, Direction direction) const;

    // player_questions.cpp
    Job goToLine(LineStep step, Direction direction);
    Job findWrites(ValueAddress value);
    /// The frame must be kept. `state` stays empty if it has no such line.
    Job readLine(FrameNumber frame, std::uint64_t index, std::optional<LineState>& state);
    void standOn(LineState line);
    [[nodiscard]] Position positionOf(const LineStop& line) const;
    [[nodiscard]] FrameTime timeAt(Position position) const { return {position.span, history().seqAt(position)}; }

    std::unique_ptr<RecordedRun> run_;
    /// The run that has got furthest, while `run_` is a replay of frames that it has dropped.
    std::unique_ptr<RecordedRun> latest_;
    Checkpoints checkpoints_;
    Examiner examiner_{checkpoints_, [this] { return run_->source().repeat(); }};
    std::size_t budgetBytes_;
    std::uint64_t historyNumber_ = 0;
    std::uint64_t sceneNumber_ = 0;
    std::vector<Input> queued_;
    std::optional<std::vector<Input>> queuedBeforeBranch_; ///< Set while a branch is on its way.
    std::vector<Breakpoint> breakpoints_;
    bool stopsAtErrors_ = false;
    bool atStart_ = false;
    std::optional<BreakpointHit> hit_;
    std::optional<MessageRecord> errorHit_;
    std::optional<LineState> line_;
    std::optional<WritesAnswer> writes_;
    std::optional<std::string> failure_;
    std::optional<Job> job_;
};

/// Past every position of that frame, so that it stands for the frame's end.
[[nodiscard]] inline Position endOfFrame(FrameNumber frame) {
    return {frame, std::numeric_limits<std::uint32_t>::max(), 0};
}

} // namespace fw
