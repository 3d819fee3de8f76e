#include "core/local/local_source.h"

#include "core/local/local_run.h"

#include <algorithm>

namespace fw {
namespace {

/// Has a world do all that it does for a history, so that it can report to one later.
class NoReport final : public Observer {
public:
    [[nodiscard]] Detail detail() const override { return Detail::Values; }
    void record(const Record& /*record*/) override {}
    void calls(const CallRun& /*run*/) override {}
};

class LocalSource final : public RunSource {
public:
    LocalSource(std::shared_ptr<RunSetup> setup, const Registry& registry, std::function<bool()> shouldStop)
        : setup_(std::move(setup)), registry_(registry), shouldStop_(std::move(shouldStop)),
          run_(*setup_, registry, {[this](const FilePath& file) { return readThrough(*setup_, file); }, shouldStop_},
               noReport_) {}

    Result<void> start(Observer& observer) override {
        run_.setObserver(observer);
        return run_.runFrame(setup_->recording);
    }
    [[nodiscard]] bool hasNextFrame() const override { return !run_.stopReason(); }
    void nextFrame() override { static_cast<void>(run_.runFrame(setup_->recording)); }
    [[nodiscard]] std::optional<StopReason> stopReason() const override { return run_.stopReason(); }
    [[nodiscard]] bool wasInterrupted() const override { return run_.wasInterrupted(); }

    [[nodiscard]] RunSetup* setup() override { return setup_.get(); }
    [[nodiscard]] std::unique_ptr<RunSource> restart(const RunSetup& setup) const override {
        return localSource(setup, registry_, shouldStop_);
    }
    [[nodiscard]] std::unique_ptr<RunSource> repeat() const override {
        return std::make_unique<LocalSource>(setup_, registry_, shouldStop_);
    }
    void skipFrames(FrameNumber count) override {
        run_.setObserver(noReport_);
        for (; count > 0 && hasNextFrame(); --count) {
            nextFrame();
        }
    }
    void reportTo(Observer& observer) override { run_.setObserver(observer); }
    [[nodiscard]] FrameAnswer examineFrame(const FrameQuestion& question, bool goesOn) override {
        run_.setObserver(noReport_);
        return run_.examineFrame(setup_->recording, question, goesOn);
    }
    [[nodiscard]] FrameAnswer writesOf(const ValueAddress& value) override { return run_.writesOf(value); }
    [[nodiscard]] std::uint64_t lineageOf(Serial object) const override { return run_.lineageOf(object); }

private:
    std::shared_ptr<RunSetup> setup_;
    const Registry& registry_;
    std::function<bool()> shouldStop_;
    NoReport noReport_;
    LocalRun run_;
};

} // namespace

std::unique_ptr<RunSource> localSource(RunSetup setup, const Registry& registry, std::function<bool()> shouldStop) {
    std::ranges::stable_sort(setup.recording, {}, &RecordedInput::frame);
    return std::make_unique<LocalSource>(std::make_shared<RunSetup>(std::move(setup)), registry, std::move(shouldStop));
}

Result<std::string> readThrough(RunSetup& setup, const FilePath& file) {
    if (const auto known = setup.files.find(file.path); known != setup.files.end()) {
        return known->second;
    }
    if (const auto failed = setup.unreadable.find(file.path); failed != setup.unreadable.end()) {
        return failed->second;
    }
    if (setup.sealed) {
        return failure("the saved run does not hold this file", file.path);
    }
    auto bytes = SceneFolder(setup.scene).read(file);
    if (bytes) {
        setup.files.emplace(file.path, *bytes);
    } else {
        setup.unreadable.emplace(file.path, bytes.error());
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
