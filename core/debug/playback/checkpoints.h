#pragma once

#include "core/debug/history/keyframe.h"
#include "core/debug/playback/recorded_run.h"

namespace fw {

/// The frames at whose end a run can be taken up again: close together in its last minute and around the cursor, and
/// further apart before that.
class Checkpoints {
public:
    /// What decides which are kept.
    struct Needs {
        FrameNumber present = 0;
        FrameNumber cursor = 0;
        std::size_t budgetBytes = 0;
    };

    struct Resumed {
        FrameNumber frame = -1;
        std::unique_ptr<RunSource> source; ///< Null if there is no checkpoint.
        const Keyframe* keyframe = nullptr;
    };

    /// Call it after each frame of a run. Takes a checkpoint if one is due there, and drops those that no longer are.
    void update(RecordedRun& run, const Needs& needs);
    void keepWithin(const Needs& needs);
    void dropAfter(FrameNumber frame);

    /// -1 if there is none.
    [[nodiscard]] FrameNumber latestUpTo(FrameNumber frame) const;
    /// From the `latestUpTo` that frame which has not been lost.
    [[nodiscard]] Resumed resume(FrameNumber frame);
    /// How many were found to be lost since the last call.
    [[nodiscard]] std::size_t takeLost() { return std::exchange(lost_, 0); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] std::size_t count() const { return entries_.size(); }

private:
    struct Entry {
        std::unique_ptr<Checkpoint> run;
        Keyframe keyframe;
        std::size_t bytes = 0;
    };
    using Entries = std::map<FrameNumber, Entry>;

    [[nodiscard]] bool isNear(FrameNumber frame, const Needs& needs) const;
    [[nodiscard]] bool isDue(FrameNumber frame, const Needs& needs) const;
    void measure(Entry& entry);
    Entries::iterator drop(Entries::iterator entry);

    // In frames. A replay costs two or three times a plain run, so these keep any frame within the cost of 600 and of
    // 10,000 plain ones.
    static constexpr FrameNumber closestNear = 192;
    static constexpr FrameNumber closestFar = 12 * closestNear;

    Entries entries_;
    FrameNumber nearSpacing_ = closestNear; ///< Doubled as often as the budget asks, like the next.
    FrameNumber farSpacing_ = closestFar;
    std::size_t budgetBytes_ = 0;
    FrameNumber minute_ = 0;
    FrameNumber lastMeasured_ = -1;
    std::size_t bytes_ = 0;
    std::size_t lost_ = 0;
};

} // namespace fw
