#pragma once

#include "core/local/frame_probe.h"
#include "core/run/run_source.h"

#include <framewalk/world.h>

namespace fw {

class RaceControls;

/// A world that runs a whole frame at a time, and can be asked about its frames. It is the engine behind a source,
/// in this process or in a worker.
class LocalRun {
public:
    struct Host {
        std::function<Result<std::string>(const FilePath&)> readFile;
        std::function<bool()> shouldStop; ///< As in `WorldOptions`. May be empty.
    };

    /// Of the setup it uses the scene, the race mode and `readScene`, in its first frame. The registry must outlive it.
    LocalRun(const RunSetup& setup, const Registry& registry, Host host, Observer& observer);
    LocalRun(const LocalRun&) = delete;
    LocalRun& operator=(const LocalRun&) = delete;
    ~LocalRun();

    /// Runs the next frame with those entries of a sorted recording that are for it. Only the first, the load, can
    /// fail.
    [[nodiscard]] Result<void> runFrame(const Recording& recording);
    /// The same, as in `RunSource::examineFrame`.
    [[nodiscard]] FrameAnswer examineFrame(const Recording& recording, const FrameQuestion& question, bool goesOn);
    [[nodiscard]] FrameAnswer writesOf(const ValueAddress& value) const;
    void setObserver(Observer& observer); ///< Between frames, and of the same `detail`.

    [[nodiscard]] FrameNumber nextFrame() const { return world_ ? world_->frame() : 0; }
    [[nodiscard]] std::optional<StopReason> stopReason() const;
    [[nodiscard]] bool wasInterrupted() const { return interrupted_; }
    [[nodiscard]] std::uint64_t lineageOf(Serial object) const;

private:
    [[nodiscard]] Result<void> load();

    const RunSetup& setup_;
    const Registry& registry_;
    Host host_;
    Observer* observer_;
    bool interrupted_ = false;
    std::optional<Diagnostic> loadError_;
    FrameProbe* probe_ = nullptr;
    bool endsWithProbe_ = false;
    std::unique_ptr<RaceControls> raceControls_;
    std::unique_ptr<World> world_;
};

} // namespace fw
