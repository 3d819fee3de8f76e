#include "core/worker/worker_source.h"

#include "core/base/pack.h"
#include "core/local/local_source.h"
#include "core/worker/event_stream.h"
#include "core/worker/worker_process.h"

#include <algorithm>

namespace fw {
namespace {

using namespace worker;

/// What all workers of one run have in common.
struct SharedRun {
    std::shared_ptr<Workers::Supervisor> supervisor;
    RunSetup setup;
    std::function<bool()> shouldStop;
    EnteredScenes scenes{};
};

class WorkerSource final : public RunSource {
public:
    /// Without a process it has yet to start.
    explicit WorkerSource(std::shared_ptr<SharedRun> run, std::optional<Process> process = {},
                          FrameNumber nextFrame = 0)
        : run_(std::move(run)), process_(std::move(process)), nextFrame_(nextFrame) {}

    [[nodiscard]] static std::unique_ptr<RunSource> of(SharedRun run) {
        std::ranges::stable_sort(run.setup.recording, {}, &RecordedInput::frame);
        return std::make_unique<WorkerSource>(std::make_shared<SharedRun>(std::move(run)));
    }

    Result<void> start(Observer& observer) override {
        observer_ = &observer;
        nextFrame();
        return loadError_ ? *loadError_ : nextFrame_ == 0 ? failure(stop_->text) : Result<void>();
    }
    [[nodiscard]] bool hasNextFrame() const override { return !stop_; }
    void nextFrame() override { perform(command::Run{inputFor(1), 1, true}); }
    [[nodiscard]] std::optional<StopReason> stopReason() const override { return stop_; }
    [[nodiscard]] bool wasInterrupted() const override { return interrupted_; }

    [[nodiscard]] RunSetup* setup() override { return &run_->setup; }
    [[nodiscard]] std::unique_ptr<RunSource> restart(const RunSetup& setup) const override {
        return of({run_->supervisor, setup, run_->shouldStop});
    }
    [[nodiscard]] std::unique_ptr<RunSource> repeat() const override { return std::make_unique<WorkerSource>(run_); }
    [[nodiscard]] std::unique_ptr<Checkpoint> checkpoint() override;
    void skipFrames(FrameNumber count) override { perform(command::Run{inputFor(count), count, false}); }
    void reportTo(Observer& observer) override { observer_ = &observer; }
    [[nodiscard]] FrameAnswer examineFrame(const FrameQuestion& question, bool goesOn) override {
        return perform(command::Examine{inputFor(1), question, goesOn});
    }
    [[nodiscard]] FrameAnswer writesOf(const ValueAddress& value) override { return perform(command::Writes{value}); }

private:
    [[nodiscard]] Recording inputFor(FrameNumber frames) const {
        const auto firstOf = [this](FrameNumber frame) {
            return std::ranges::lower_bound(run_->setup.recording, frame, {}, &RecordedInput::frame);
        };
        return {firstOf(nextFrame_), firstOf(nextFrame_ + frames)};
    }

    FrameAnswer perform(const Command& command) {
        if (!process_) {
            process_ = run_->supervisor->newWorker(run_->shouldStop);
            if (!process_->isThere()) {
                stop_ = {0, "no process could be started for the game", true};
                return {};
            }
            process_->send(command::Load{run_->setup.scene, run_->setup.race, {run_->setup.readScene}});
        }
        process_->send(command);
        while (const auto message = process_->receive(run_->shouldStop)) {
            ByteReader in(*message);
            Reply reply = unpack<Reply>(in);
            if (auto* done = std::get_if<reply::Done>(&reply)) {
                if (!in.atEnd()) {
                    events_.read(in, *observer_);
                }
                nextFrame_ = done->nextFrame;
                loadError_ = std::move(done->loadError);
                stop_ = std::move(done->stop);
                interrupted_ = done->interrupted;
                return std::move(done->answer);
            }
            auto read = readThrough(run_->setup, std::get<reply::NeedFile>(reply).file);
            process_->send(read ? command::File{std::move(*read)} : command::File{read.error()});
        }
        interrupted_ = process_->wasKilled();
        const std::string frame = "frame " + std::to_string(nextFrame_);
        stop_ = {nextFrame_,
                 interrupted_ ? "the game did not answer when it was stopped in " + frame + ", and was ended"
                              : "the game's process crashed or was killed in " + frame,
                 !interrupted_};
        return {};
    }

    std::shared_ptr<SharedRun> run_;
    std::optional<Process> process_;
    FrameNumber nextFrame_;
    EventReader events_{run_->scenes};
    Observer* observer_ = nullptr;
    std::optional<Diagnostic> loadError_;
    std::optional<StopReason> stop_;
    bool interrupted_ = false;
};

class WorkerCheckpoint final : public Checkpoint {
public:
    WorkerCheckpoint(std::shared_ptr<SharedRun> run, Process process, FrameNumber nextFrame)
        : run_(std::move(run)), process_(std::move(process)), nextFrame_(nextFrame) {}

    [[nodiscard]] std::unique_ptr<RunSource> resume() override {
        Process copy = process_.fork(run_->shouldStop);
        return copy.isThere() ? std::make_unique<WorkerSource>(run_, std::move(copy), nextFrame_) : nullptr;
    }
    [[nodiscard]] std::size_t measureBytes() const override { return process_.measureBytes(); }

private:
    std::shared_ptr<SharedRun> run_;
    Process process_;
    FrameNumber nextFrame_;
};

std::unique_ptr<Checkpoint> WorkerSource::checkpoint() {
    Process copy = process_ && !stop_ ? process_->fork(run_->shouldStop) : Process();
    return copy.isThere() ? std::make_unique<WorkerCheckpoint>(run_, std::move(copy), nextFrame_) : nullptr;
}

} // namespace

Workers::Workers(const Registry& registry) : supervisor_(std::make_shared<Supervisor>(registry)) {}

std::unique_ptr<RunSource> Workers::source(RunSetup setup, std::function<bool()> shouldStop) const {
    return WorkerSource::of({supervisor_, std::move(setup), std::move(shouldStop)});
}

int Workers::processGroup() const {
    return supervisor_->id();
}

} // namespace fw
