#pragma once

#include "core/run/observer.h"
#include "core/run/questions.h"
#include "core/run/run_setup.h"

namespace fw {

/// What ended a run early: a limit, the user, or the death of the process that ran it.
struct StopReason {
    FrameNumber frame = 0;
    std::string text;
    bool crashed = false; ///< That frame was not reported.
};

class RunSource;

/// A run as it stood between two frames.
class Checkpoint {
public:
    Checkpoint() = default;
    Checkpoint(const Checkpoint&) = delete;
    Checkpoint& operator=(const Checkpoint&) = delete;
    virtual ~Checkpoint() = default;

    /// A source that goes on from there, and shares the setup of the one that made the checkpoint. It has no observer
    /// yet. Null if the checkpoint has been lost.
    [[nodiscard]] virtual std::unique_ptr<RunSource> resume() = 0;
    /// Measures its memory, which grows as the run moves away from it. That takes up to a millisecond.
    [[nodiscard]] virtual std::size_t measureBytes() const = 0;
};

/// Where a run comes from, a whole frame at a time: a world in this process, a trace file, or another process.
class RunSource {
public:
    RunSource() = default;
    RunSource(const RunSource&) = delete;
    RunSource& operator=(const RunSource&) = delete;
    virtual ~RunSource() = default;

    /// Reports the first frame, whatever its number. Call it once. The observer gets the later frames too, and must
    /// be there whenever `nextFrame` is called.
    [[nodiscard]] virtual Result<void> start(Observer& observer) = 0;
    [[nodiscard]] virtual bool hasNextFrame() const = 0;
    virtual void nextFrame() = 0;
    [[nodiscard]] virtual std::optional<StopReason> stopReason() const { return std::nullopt; }
    /// It was stopped from outside, so its last frame is cut short and a replay would get further.
    [[nodiscard]] virtual bool wasInterrupted() const { return false; }
    /// Its game is running: a next frame may come although there is none now, and the frames have no end.
    [[nodiscard]] virtual bool isLive() const { return false; }

    // A source whose runs repeat exactly also has these. Replays, branches and the search for races need them.

    /// Null if the run cannot be repeated. Input that is added to its recording reaches the frames yet to come.
    [[nodiscard]] virtual RunSetup* setup() { return nullptr; }
    /// The same engine with another setup, not yet started.
    [[nodiscard]] virtual std::unique_ptr<RunSource> restart(const RunSetup& /*setup*/) const { return nullptr; }
    /// The same run once more, not yet started. The two share their setup.
    [[nodiscard]] virtual std::unique_ptr<RunSource> repeat() const { return nullptr; }
    /// Null if it makes none, and replays must then begin with `repeat`.
    [[nodiscard]] virtual std::unique_ptr<Checkpoint> checkpoint() { return nullptr; }
    /// Runs so many frames without reporting them. It can take the place of `start`, whose frame then counts.
    virtual void skipFrames(FrameNumber /*count*/) {}
    /// Has the later frames reported there. The observer must know the run up to here.
    virtual void reportTo(Observer& /*observer*/) {}
    /// As `skipFrames(1)`, and answers a question about that frame. Unless the source `goesOn`, it may stop for good as
    /// soon as it knows the answer.
    [[nodiscard]] virtual FrameAnswer examineFrame(const FrameQuestion& /*question*/, bool /*goesOn*/) { return {}; }
    /// The answer to `query::Writes` as the last frame has ended.
    [[nodiscard]] virtual FrameAnswer writesOf(const ValueAddress& /*value*/) { return {}; }
    /// Names an object alike in runs whose siblings stand in other orders. 0 unless the setup is in race mode.
    [[nodiscard]] virtual std::uint64_t lineageOf(Serial /*object*/) const { return 0; }
};

} // namespace fw
