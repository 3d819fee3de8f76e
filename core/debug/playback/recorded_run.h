#pragma once

#include "core/debug/history/moment.h"
#include "core/local/run_setup.h"

namespace fw {

class RaceControls;
class Recorder;

/// A world, its history so far, and a moment in that history.
class RecordedRun {
public:
    /// Runs the load. `shouldStop` is as in `WorldOptions`.
    [[nodiscard]] static Result<std::unique_ptr<RecordedRun>> start(RunSetup setup, const Registry& registry,
                                                                    std::function<bool()> shouldStop = {});
    /// A trace alone, which has no world.
    explicit RecordedRun(std::unique_ptr<History> history);
    ~RecordedRun();

    [[nodiscard]] const RunSetup& setup() const { return setup_; }
    [[nodiscard]] const History& history() const { return *history_; }
    [[nodiscard]] const World* world() const { return world_.get(); }
    [[nodiscard]] std::uint64_t lineageOf(Serial object) const; ///< 0 outside a search for races.
    [[nodiscard]] bool canRun() const { return world_ && !world_->stopReason(); }
    /// It was stopped from outside, so its last frame is cut short and a replay would get further.
    [[nodiscard]] bool wasInterrupted() const { return interrupted_; }

    /// Makes the moment, at the end of the history. Until then frames are run and dropped without one.
    void show(Revision firstRevision);
    [[nodiscard]] Moment& moment() { return *moment_; }

    /// Adds to what the recording has for the next frame. A length is passed over if that has one.
    void record(Input input);
    void forgetRecordingAfter(FrameNumber frame);
    /// Runs one more frame, with the recording's input. It must be that `canRun`.
    void runFrame();
    /// Drops the oldest frames, but never the moment's.
    void keepWithin(std::size_t budgetBytes);

private:
    RunSetup setup_;
    std::function<bool()> shouldStop_;
    bool interrupted_ = false;
    std::unique_ptr<History> history_;
    std::unique_ptr<Recorder> recorder_;
    std::unique_ptr<RaceControls> raceControls_;
    std::unique_ptr<World> world_;
    std::unique_ptr<Moment> moment_;
};

/// Leaves what a run that ends with that frame would have.
void cutAfter(RunSetup& setup, FrameNumber frame);

} // namespace fw
