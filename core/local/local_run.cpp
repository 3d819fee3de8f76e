#include "core/local/local_run.h"

#include "core/assets/model.h"
#include "core/local/race_controls.h"
#include "core/world/world_services.h"

#include <algorithm>

namespace fw {
namespace {

Result<Scene> readNoScene(const FilePath& file, const FileReader& /*readFile*/, const Registry& /*registry*/) {
    return failure("this run was set up without a reader of scenes", file.path);
}

} // namespace

LocalRun::LocalRun(const RunSetup& setup, const Registry& registry, Host host, Observer& observer)
    : setup_(setup), registry_(registry), host_(std::move(host)), observer_(&observer) {}

LocalRun::~LocalRun() {
    host_.shouldStop = nullptr; // The world's last calls are no frame.
}

Result<void> LocalRun::load() {
    WorldOptions options;
    options.observer = observer_;
    options.readFile = host_.readFile;
    options.readScene = setup_.readScene != nullptr ? setup_.readScene : readNoScene;
    options.shouldStop = [this] {
        interrupted_ = host_.shouldStop && host_.shouldStop();
        return interrupted_ || (endsWithProbe_ && probe_->isDone());
    };
    options.beforeLoad = [this](WorldServices& services) {
        if (probe_ != nullptr) {
            probe_->attach(services);
        }
    };
    raceControls_ = RaceControls::attach(setup_, options);
    auto world = World::create(setup_.scene, registry_, std::move(options));
    if (!world) {
        return world.error();
    }
    world_ = std::move(*world);
    const auto& stop = world_->stopReason();
    return stop ? failure(stop->text) : Result<void>(); // It would never end its first frame.
}

Result<void> LocalRun::runFrame(const Recording& recording) {
    if (!world_) {
        if (auto loaded = load(); !loaded) {
            loadError_ = loaded.error();
            return loaded;
        }
    } else {
        auto recorded = std::ranges::lower_bound(recording, nextFrame(), {}, &RecordedInput::frame);
        for (; recorded != recording.end() && recorded->frame == nextFrame(); ++recorded) {
            world_->queueInput(recorded->input);
        }
    }
    world_->stepFrame();
    return {};
}

FrameAnswer LocalRun::examineFrame(const Recording& recording, const FrameQuestion& question, bool goesOn) {
    FrameProbe probe(question);
    probe_ = &probe;
    endsWithProbe_ = !goesOn;
    if (world_) {
        probe.attach(WorldServices::of(*world_));
    }
    static_cast<void>(runFrame(recording)); // A failure shows in `stopReason`.
    if (world_) {
        probe.detach();
    }
    probe_ = nullptr;
    endsWithProbe_ = false;
    return probe.takeAnswer();
}

FrameAnswer LocalRun::writesOf(const ValueAddress& value) const {
    return world_ ? writesIn(WorldServices::of(*world_), value) : FrameAnswer();
}

void LocalRun::setObserver(Observer& observer) {
    observer_ = &observer;
    if (raceControls_) {
        raceControls_->setObserver(observer);
    } else if (world_) {
        WorldServices::of(*world_).tracer().setObserver(observer);
    }
}

std::optional<StopReason> LocalRun::stopReason() const {
    if (loadError_) {
        return StopReason{0, loadError_->message};
    }
    const bool stopped = world_ && world_->stopReason();
    return stopped ? std::optional(StopReason{world_->stopReason()->frame, world_->stopReason()->text}) : std::nullopt;
}

std::uint64_t LocalRun::lineageOf(Serial object) const {
    return raceControls_ ? raceControls_->lineageOf(object) : 0;
}

} // namespace fw
