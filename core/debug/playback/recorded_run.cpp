#include "core/debug/playback/recorded_run.h"

#include "core/debug/playback/run_digest.h"

#include <algorithm>

namespace fw {
namespace {

Recording::iterator firstInputFrom(Recording& recording, FrameNumber frame) {
    return std::ranges::lower_bound(recording, frame, {}, &RecordedInput::frame);
}

} // namespace

void cutAfter(RunSetup& setup, FrameNumber frame) {
    setup.recording.erase(firstInputFrom(setup.recording, frame + 1), setup.recording.end());
    setup.savedChecksums.erase(setup.savedChecksums.upper_bound(frame), setup.savedChecksums.end());
    setup.lastFrame = frame;
    RunDigest& digest = setup.digest;
    const std::size_t frames = std::min(static_cast<std::size_t>(frame) + 1, digest.frameEnds.size());
    digest.frameEnds.resize(frames);
    digest.logChecksums.resize(frames);
    if (digest.differsByFrame > frame) {
        digest.differsByFrame.reset();
    }
}

Result<std::unique_ptr<RecordedRun>> RecordedRun::start(std::unique_ptr<RunSource> source) {
    auto run = std::make_unique<RecordedRun>(std::move(source));
    if (const auto started = run->source_->start(*run->recorder_); !started) {
        return started.error();
    }
    run->updateSetup();
    return run;
}

Result<std::unique_ptr<RecordedRun>> RecordedRun::resume(std::unique_ptr<RunSource> source, const Keyframe& keyframe) {
    auto run = std::make_unique<RecordedRun>(std::move(source), keyframe);
    run->source_->reportTo(*run->recorder_);
    run->source_->nextFrame();
    if (run->history_.isEmpty()) {
        return failure(run->source_->stopReason().value_or(StopReason()).text);
    }
    run->updateSetup();
    return run;
}

void RecordedRun::branch(FrameNumber frame, std::unique_ptr<RunSource> source) {
    moment_->seek(history_.endOf(frame));
    history_.dropFramesAfter(frame, moment_->state());
    show(moment_->revision() + 1);
    source_ = std::move(source);
    source_->reportTo(recorder_.emplace(history_));
}

void RecordedRun::record(Input input) {
    Recording& recording = source_->setup()->recording;
    const FrameNumber frame = history_.lastFrame() + 1;
    const auto end = firstInputFrom(recording, frame + 1);
    const auto isLength = [](const Input& it) { return std::holds_alternative<std::chrono::nanoseconds>(it); };
    if (!isLength(input) || std::none_of(firstInputFrom(recording, frame), end,
                                         [&](const RecordedInput& it) { return isLength(it.input); })) {
        recording.insert(end, {frame, std::move(input)});
    }
}

void RecordedRun::runFrame() {
    source_->nextFrame();
    updateSetup();
}

void RecordedRun::updateSetup() {
    if (RunSetup* setup = source_->setup()) {
        const auto stop = source_->stopReason();
        const bool hitLimit = stop && !stop->crashed && !source_->wasInterrupted();
        updateDigest(*setup, history_, hitLimit);
        setup->lastFrame = hitLimit ? history_.lastFrame() : std::max(setup->lastFrame, history_.lastFrame());
    }
}

void RecordedRun::keepWithin(std::size_t budgetBytes) {
    if ((setup() == nullptr && !source_->isLive()) || history_.bytes() <= budgetBytes) {
        return;
    }
    const FrameNumber first = history_.firstFrameWithin(budgetBytes);
    const auto forgotten = history_.dropFramesBefore(moment_ ? std::min(first, moment_->position().frame) : first);
    if (moment_) {
        moment_->forget(forgotten);
    }
}

} // namespace fw
