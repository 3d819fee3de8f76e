#include "tests/core/worker/counting_source.h"

namespace fw::test {
namespace {

class WeightlessCheckpoint final : public Checkpoint {
public:
    WeightlessCheckpoint(std::unique_ptr<Checkpoint> inner, FrameNumber& count)
        : inner_(std::move(inner)), count_(count) {}

    std::unique_ptr<RunSource> resume() override { return countingFrames(inner_->resume(), count_); }
    [[nodiscard]] std::size_t measureBytes() const override { return 1; }

private:
    std::unique_ptr<Checkpoint> inner_;
    FrameNumber& count_;
};

class CountingSource final : public RunSource {
public:
    CountingSource(std::unique_ptr<RunSource> inner, FrameNumber& count) : inner_(std::move(inner)), count_(count) {}

    Result<void> start(Observer& observer) override { return counted(1).start(observer); }
    [[nodiscard]] bool hasNextFrame() const override { return inner_->hasNextFrame(); }
    void nextFrame() override { counted(1).nextFrame(); }
    [[nodiscard]] std::optional<StopReason> stopReason() const override { return inner_->stopReason(); }
    [[nodiscard]] bool wasInterrupted() const override { return inner_->wasInterrupted(); }
    RunSetup* setup() override { return inner_->setup(); }
    [[nodiscard]] std::unique_ptr<RunSource> restart(const RunSetup& setup) const override {
        return countingFrames(inner_->restart(setup), count_);
    }
    [[nodiscard]] std::unique_ptr<RunSource> repeat() const override {
        return countingFrames(inner_->repeat(), count_);
    }
    std::unique_ptr<Checkpoint> checkpoint() override {
        auto taken = inner_->checkpoint();
        return taken ? std::make_unique<WeightlessCheckpoint>(std::move(taken), count_) : nullptr;
    }
    void skipFrames(FrameNumber count) override { counted(count).skipFrames(count); }
    void reportTo(Observer& observer) override { inner_->reportTo(observer); }
    FrameAnswer examineFrame(const FrameQuestion& question, bool goesOn) override {
        return counted(1).examineFrame(question, goesOn);
    }
    FrameAnswer writesOf(const ValueAddress& value) override { return inner_->writesOf(value); }

private:
    RunSource& counted(FrameNumber frames) {
        count_ += frames;
        return *inner_;
    }

    std::unique_ptr<RunSource> inner_;
    FrameNumber& count_;
};

} // namespace

std::unique_ptr<RunSource> countingFrames(std::unique_ptr<RunSource> source, FrameNumber& count) {
    return source ? std::make_unique<CountingSource>(std::move(source), count) : nullptr;
}

} // namespace fw::test
