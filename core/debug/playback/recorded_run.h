#pragma once

#include "core/debug/history/moment.h"
#include "core/run/run_source.h"

namespace fw {

class Recorder;

/// A source, its history so far, and a moment in that history.
class RecordedRun {
public:
    /// Records the first frame.
    [[nodiscard]] static Result<std::unique_ptr<RecordedRun>> start(std::unique_ptr<RunSource> source);
    explicit RecordedRun(std::unique_ptr<RunSource> source);
    ~RecordedRun();

    [[nodiscard]] const RunSource& source() const { return *source_; }
    [[nodiscard]] const RunSetup* setup() const { return source_->setup(); } ///< Null if it cannot be repeated.
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] bool canRun() const { return source_->hasNextFrame(); }

    /// Makes the moment, at the end of the history. Until then frames are run and dropped without one.
    void show(Revision firstRevision);
    [[nodiscard]] Moment& moment() { return *moment_; }

    // These two need a setup.
    /// Adds to what the recording has for the next frame. A length is passed over if that has one.
    void record(Input input);
    void forgetRecordingAfter(FrameNumber frame);

    /// Records one more frame. It must be that `canRun`.
    void runFrame();
    /// Drops the oldest frames, but never the moment's, and none that a replay could not bring back.
    void keepWithin(std::size_t budgetBytes);

private:
    void updateSetup();

    History history_;
    std::unique_ptr<Recorder> recorder_;
    std::unique_ptr<RunSource> source_;
    std::unique_ptr<Moment> moment_;
};

/// Shortens a setup to that of a run that ends with that frame.
void cutAfter(RunSetup& setup, FrameNumber frame);

} // namespace fw
