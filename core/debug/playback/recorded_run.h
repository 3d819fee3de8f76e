#pragma once

#include "core/debug/history/moment.h"
#include "core/debug/history/recorder.h"
#include "core/run/run_source.h"

namespace fw {

/// A source, its history so far, and a moment in that history.
class RecordedRun {
public:
    /// Records the first frame.
    [[nodiscard]] static Result<std::unique_ptr<RecordedRun>> start(std::unique_ptr<RunSource> source);
    /// Records the frame after the keyframe's, at which the source must stand.
    [[nodiscard]] static Result<std::unique_ptr<RecordedRun>> resume(std::unique_ptr<RunSource> source,
                                                                     const Keyframe& keyframe);
    explicit RecordedRun(std::unique_ptr<RunSource> source) : source_(std::move(source)) {}
    RecordedRun(std::unique_ptr<RunSource> source, const Keyframe& keyframe)
        : history_(keyframe), source_(std::move(source)) {}

    [[nodiscard]] const RunSource& source() const { return *source_; }
    [[nodiscard]] RunSetup* setup() const { return source_->setup(); } ///< Null if it cannot be repeated.
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] bool canRun() const { return source_->hasNextFrame(); }
    /// Its source died in a frame that it never reported. Another source could go on from the history's end.
    [[nodiscard]] bool isDead() const {
        return source_->stopReason().value_or(StopReason()).frame > history_.lastFrame();
    }
    [[nodiscard]] std::unique_ptr<Checkpoint> checkpoint() { return source_->checkpoint(); }
    [[nodiscard]] FrameAnswer writesOf(const ValueAddress& value) { return source_->writesOf(value); }

    /// Makes the moment, at the end of the history. Until then frames are run and dropped without one.
    void show(Revision firstRevision) { moment_.emplace(history_, firstRevision); }
    void hide() { moment_.reset(); }
    [[nodiscard]] Moment& moment() { return *moment_; }

    /// Adds to the next frame of the recording, so it needs a setup. A second length for one frame is ignored.
    void record(Input input);

    /// Records one more frame, unless the source dies in it. It must be that `canRun`.
    void runFrame();
    /// Takes back the frames after that kept one, and goes on with a source that stands at its end. The moment is then
    /// a new one.
    void branch(FrameNumber frame, std::unique_ptr<RunSource> source);
    /// Drops the oldest frames, but never the moment's. Unless the run is live, only if a replay can bring them back.
    void keepWithin(std::size_t budgetBytes);

private:
    void updateSetup();

    History history_;
    std::optional<Recorder> recorder_{history_};
    std::unique_ptr<RunSource> source_;
    std::optional<Moment> moment_;
};

/// Shortens a setup to that of a run that ends with that frame.
void cutAfter(RunSetup& setup, FrameNumber frame);

} // namespace fw
