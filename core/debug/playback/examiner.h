#pragma once

#include "core/debug/playback/checkpoints.h"
#include "core/debug/playback/job.h"

namespace fw {

/// Runs frames a second time, apart from the run that is shown, to answer questions about them.
class Examiner {
public:
    /// `repeat` gives the run from its start. Both must outlive the examiner.
    Examiner(Checkpoints& checkpoints, std::function<std::unique_ptr<RunSource>()> repeat)
        : checkpoints_(checkpoints), repeat_(std::move(repeat)) {}

    /// Further questions about that frame then cost little more than the frame.
    Job ask(FrameNumber frame, const FrameQuestion& question, FrameAnswer& answer);
    /// For one question about each of many frames: the next costs only itself.
    Job scan(FrameNumber frame, const FrameQuestion& question, FrameAnswer& answer);

    /// Brings a source to just before that frame, for `takeSource`.
    Job approach(FrameNumber frame);
    [[nodiscard]] std::unique_ptr<RunSource> takeSource() { return std::move(source_); }

    void reset(); ///< The run has changed.

private:
    void startNearest(FrameNumber frame);

    Checkpoints& checkpoints_;
    std::function<std::unique_ptr<RunSource>()> repeat_;
    std::unique_ptr<RunSource> source_;
    FrameNumber next_ = 0;              ///< Of `source_`.
    std::unique_ptr<Checkpoint> asked_; ///< From just before the frame of the last question.
    FrameNumber askedFrame_ = 0;
};

/// Throws `Job::Ended` if the source has crashed, or the user has stopped it.
void endJobIfBroken(const RunSource& source);

} // namespace fw
