#include "core/local/local_source.h"

#include "core/local/race_controls.h"

#include <algorithm>

namespace fw {
namespace {

class LocalSource final : public RunSource {
public:
    LocalSource(RunSetup setup, const Registry& registry, std::function<bool()> shouldStop)
        : setup_(std::move(setup)), registry_(registry), shouldStop_(std::move(shouldStop)) {
        std::ranges::stable_sort(setup_.recording, {}, &RecordedInput::frame);
    }

    ~LocalSource() override {
        shouldStop_ = nullptr; // The world's last calls are no frame.
    }

    Result<void> start(Observer& observer) override {
        WorldOptions options;
        options.observer = &observer;
        options.readFile = [this](const FilePath& file) { return readThrough(setup_, file); };
        options.shouldStop = [this] { return interrupted_ = shouldStop_ && shouldStop_(); };
        raceControls_ = RaceControls::attach(setup_, options);
        auto world = World::create(setup_.scene, registry_, std::move(options));
        if (!world) {
            return world.error();
        }
        world_ = std::move(*world);
        if (const auto& stop = world_->stopReason()) {
            return failure(stop->text); // It would never end its first frame.
        }
        world_->stepFrame();
        return {};
    }

    [[nodiscard]] bool hasNextFrame() const override { return !world_->stopReason(); }

    void nextFrame() override {
        const Recording& recording = setup_.recording;
        for (auto recorded = std::ranges::lower_bound(recording, world_->frame(), {}, &RecordedInput::frame);
             recorded != recording.end() && recorded->frame == world_->frame(); ++recorded) {
            world_->queueInput(recorded->input);
        }
        world_->stepFrame();
    }

    [[nodiscard]] std::optional<StopReason> stopReason() const override {
        const auto& stop = world_->stopReason();
        return stop ? std::optional(StopReason{stop->frame, stop->text}) : std::nullopt;
    }

    [[nodiscard]] bool wasInterrupted() const override { return interrupted_; }
    [[nodiscard]] RunSetup* setup() override { return &setup_; }

    [[nodiscard]] std::unique_ptr<RunSource> restart(const RunSetup& setup) const override {
        return localSource(setup, registry_, shouldStop_);
    }

    [[nodiscard]] std::uint64_t lineageOf(Serial object) const override {
        return raceControls_ ? raceControls_->lineageOf(object) : 0;
    }

private:
    RunSetup setup_;
    const Registry& registry_;
    std::function<bool()> shouldStop_;
    bool interrupted_ = false;
    std::unique_ptr<RaceControls> raceControls_;
    std::unique_ptr<World> world_;
};

} // namespace

std::unique_ptr<RunSource> localSource(RunSetup setup, const Registry& registry, std::function<bool()> shouldStop) {
    return std::make_unique<LocalSource>(std::move(setup), registry, std::move(shouldStop));
}

Result<std::string> readThrough(RunSetup& setup, const FilePath& file) {
    if (const auto known = setup.files.find(file.path); known != setup.files.end()) {
        return known->second;
    }
    if (setup.sealed) {
        return failure("the saved run does not hold this file", file.path);
    }
    auto bytes = SceneFolder(setup.scene).read(file);
    if (bytes) {
        setup.files.emplace(file.path, *bytes);
    }
    return bytes;
}

FileUses filesGivenIn(const RunSetup& setup, const Registry& registry) {
    FileUses uses;
    for (const GivenFile& given : setup.digest.givenFiles) {
        if (const ComponentType* type = registry.find(given.componentType)) {
            addFileUses(*type, {{given.property, FilePath{given.path}}}, uses);
        }
    }
    return uses;
}

} // namespace fw
