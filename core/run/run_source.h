#pragma once

#include "core/run/observer.h"
#include "core/run/run_setup.h"

namespace fw {

/// What ended a run early: a limit, or the user.
struct StopReason {
    FrameNumber frame = 0;
    std::string text;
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

    // A source whose runs repeat exactly also has these. Replays, branches and the search for races need them.

    /// Null if the run cannot be repeated. Input that is added to its recording reaches the frames yet to come.
    [[nodiscard]] virtual RunSetup* setup() { return nullptr; }
    /// The same engine with another setup, not yet started.
    [[nodiscard]] virtual std::unique_ptr<RunSource> restart(const RunSetup& /*setup*/) const { return nullptr; }
    /// Names an object alike in runs whose siblings stand in other orders. 0 unless the setup is in race mode.
    [[nodiscard]] virtual std::uint64_t lineageOf(Serial /*object*/) const { return 0; }
};

} // namespace fw
