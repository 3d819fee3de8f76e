#pragma once

#include "core/debug/breakpoints/breakpoints.h"
#include "core/debug/playback/recorded_run.h"

namespace fw {

/// A run that can be stepped both ways. Its source gives a whole frame at a time, and a cursor moves through the
/// history, so the present and the past are shown alike.
///
/// What may take long becomes a job: call `work` while `busy`. Any other command cancels the job. A replay puts a new
/// `history` and `moment` in place, so keep no reference to either; `Moment::changesSince` then says `everything`.
class Player {
public:
    struct Progress {
        FrameNumber done = 0;
        FrameNumber total = 0; ///< 0 if unknown.
    };

    /// Records the first frame, and stands before its first call. If the source is interrupted during a replay, that
    /// cancels the job.
    [[nodiscard]] static Result<std::unique_ptr<Player>> start(std::unique_ptr<RunSource> source,
                                                               std::size_t budgetBytes = History::defaultBudgetBytes);

    [[nodiscard]] const History& history() const { return run_->history(); }
    [[nodiscard]] const Moment& moment() const { return run_->moment(); }
    [[nodiscard]] Position position() const { return moment().position(); }
    /// The run takes input, and can be replayed and branched. Without that, it can only be looked at.
    [[nodiscard]] bool canReplay() const { return run_->setup() != nullptr; }
    /// Scene, files and recording so far: what to save or export. It must be that `canReplay`.
    [[nodiscard]] const RunSetup& setup() const { return *run_->setup(); }
    /// The furthest frame reached. After a replay to a dropped frame it lies beyond the history's.
    [[nodiscard]] FrameNumber lastFrame() const;
    /// The next frame has never been run: it takes new input and a new length.
    [[nodiscard]] bool inPresent() const { return position().frame >= lastFrame(); }
    [[nodiscard]] std::optional<StopReason> stopReason() const { return run_->source().stopReason(); }
    void setBudget(std::size_t bytes);

    /// Records all the frames of a source that has an end, such as a file. The cursor stays.
    void recordToEnd();

    // Moving.

    /// False if there is nowhere to go. A step back into a dropped frame starts a job.
    bool step(Step unit, Direction direction = Direction::Forward);
    /// A frame of real-time play: to the next end of a frame, or to a breakpoint on the way, which sets `hit`.
    /// `length` is recorded, unless that frame has been run before. False if there is nowhere to go.
    bool play(std::optional<std::chrono::nanoseconds> length);
    /// Starts a job if that frame is not kept. A position that does not exist gives the nearest.
    void seek(Position position);
    void seekFrame(FrameNumber frame); ///< To its end.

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
    /// Starts a job that runs the same recording to the cursor, with this scene and its files as they now are.
    [[nodiscard]] Result<void> replayWith(Scene scene);

    // Breakpoints.

    void setBreakpoints(std::vector<Breakpoint> breakpoints) { breakpoints_ = std::move(breakpoints); }
    /// Starts a job. Forwards it runs new frames until there is a hit; backwards it ends at the first kept frame.
    void runToBreakpoint(Direction direction);
    /// The one that the cursor has just stopped at.
    [[nodiscard]] const std::optional<BreakpointHit>& hit() const { return hit_; }

    // Jobs.

    [[nodiscard]] bool busy() const { return job_ != nullptr; }
    /// Does at least one frame of the job, and goes on for about that long.
    void work(std::chrono::nanoseconds slice);
    void finishJob();
    [[nodiscard]] Progress progress() const;
    /// A cancelled replay leaves the run as it was, without the input that would have branched it.
    void cancel();

private:
    struct Job {
        enum class Kind : std::uint8_t { Replay, Branch, Search };

        Kind kind = Kind::Replay;
        Position target{};
        Step unit = Step::Frame;
        std::unique_ptr<RecordedRun> run{}; ///< Takes the place of the player's. Null if that one only has to catch up.
        std::vector<Input> queuedBefore{};  ///< What a branch puts back if it is cancelled.
        Direction direction = Direction::Forward;
        FrameNumber searched = 0; ///< How many frames, from the `target`'s on.
    };

    Player(std::unique_ptr<RecordedRun> run, std::size_t budgetBytes);
    bool runFrame(std::optional<std::chrono::nanoseconds> length = std::nullopt);
    void moveTo(Position position, Step unit);
    bool stopAtHit(FrameNumber frame, Direction direction);
    [[nodiscard]] Result<void> startReplay(const RunSetup& setup, Position target);
    [[nodiscard]] bool isBranching() const;
    void advanceReplay();
    void advanceSearch();

    std::unique_ptr<RecordedRun> run_;
    std::size_t budgetBytes_;
    std::vector<Input> queued_;
    std::vector<Breakpoint> breakpoints_;
    std::optional<BreakpointHit> hit_;
    std::unique_ptr<Job> job_;
};

} // namespace fw
