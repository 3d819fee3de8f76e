#include "core/debug/playback/recorded_run.h"

#include "core/debug/history/recorder.h"
#include "core/local/race_controls.h"
#include "core/local/run_notes.h"

#include <algorithm>

namespace fw {
namespace {

Recording::iterator firstInputFrom(Recording& recording, FrameNumber frame) {
    return std::partition_point(recording.begin(), recording.end(),
                                [frame](const RecordedInput& it) { return it.frame < frame; });
}

} // namespace

void cutAfter(RunSetup& setup, FrameNumber frame) {
    setup.recording.erase(firstInputFrom(setup.recording, frame + 1), setup.recording.end());
    setup.savedChecksums.erase(setup.savedChecksums.upper_bound(frame), setup.savedChecksums.end());
    setup.lastFrame = frame;
}

RecordedRun::RecordedRun(std::unique_ptr<History> history) : history_(std::move(history)) {}

RecordedRun::~RecordedRun() {
    shouldStop_ = nullptr; // The world's last calls are no frame.
}

Result<std::unique_ptr<RecordedRun>> RecordedRun::start(RunSetup setup, const Registry& registry,
                                                        std::function<bool()> shouldStop) {
    auto run = std::make_unique<RecordedRun>(std::make_unique<History>());
    run->setup_ = std::move(setup);
    std::stable_sort(run->setup_.recording.begin(), run->setup_.recording.end(),
                     [](const RecordedInput& a, const RecordedInput& b) { return a.frame < b.frame; });
    run->recorder_ = std::make_unique<Recorder>(*run->history_);
    WorldOptions options = optionsFor(run->setup_);
    options.observer = run->recorder_.get();
    run->raceControls_ = RaceControls::attach(run->setup_, options);
    run->shouldStop_ = std::move(shouldStop);
    options.shouldStop = [&self = *run] { return self.interrupted_ = self.shouldStop_ && self.shouldStop_(); };
    auto world = World::create(run->setup_.scene, registry, std::move(options));
    if (!world) {
        return world.error();
    }
    run->world_ = std::move(*world);
    if (const auto& stop = run->world_->stopReason()) {
        return failure(stop->text); // It would never end a frame, and a history needs one.
    }
    run->world_->stepFrame();
    noteLastFrame(run->setup_, *run->history_, !run->canRun() && !run->interrupted_);
    return run;
}

std::uint64_t RecordedRun::lineageOf(Serial object) const {
    return raceControls_ ? raceControls_->lineageOf(object) : 0;
}

void RecordedRun::show(Revision firstRevision) {
    moment_ = std::make_unique<Moment>(*history_, firstRevision);
}

void RecordedRun::record(Input input) {
    const FrameNumber frame = history_->lastFrame() + 1;
    const auto end = firstInputFrom(setup_.recording, frame + 1);
    const auto isLength = [](const Input& it) { return std::holds_alternative<std::chrono::nanoseconds>(it); };
    if (!isLength(input) || std::none_of(firstInputFrom(setup_.recording, frame), end,
                                         [&](const RecordedInput& it) { return isLength(it.input); })) {
        setup_.recording.insert(end, {frame, std::move(input)});
    }
}

void RecordedRun::forgetRecordingAfter(FrameNumber frame) {
    cutAfter(setup_, frame);
}

void RecordedRun::runFrame() {
    const FrameNumber frame = history_->lastFrame() + 1;
    std::for_each(firstInputFrom(setup_.recording, frame), firstInputFrom(setup_.recording, frame + 1),
                  [&](const RecordedInput& it) { world_->queueInput(it.input); });
    world_->stepFrame();
    noteLastFrame(setup_, *history_, !canRun() && !interrupted_);
    setup_.lastFrame = canRun() || interrupted_ ? std::max(setup_.lastFrame, frame) : history_->lastFrame();
}

void RecordedRun::keepWithin(std::size_t budgetBytes) {
    if (!world_ || history_->bytes() <= budgetBytes) {
        return;
    }
    const FrameNumber first = history_->firstFrameWithin(budgetBytes);
    const auto forgotten = history_->dropFramesBefore(moment_ ? std::min(first, moment_->position().frame) : first);
    if (moment_) {
        moment_->forget(forgotten);
    }
}

} // namespace fw
