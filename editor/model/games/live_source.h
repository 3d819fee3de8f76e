#pragma once

#include "editor/model/games/game_process.h"
#include "serialization/trace/trace_source.h"

namespace fw {

/// The frames that a running game has sent. It never waits for one, so the game must have sent its first.
class LiveSource final : public RunSource {
public:
    explicit LiveSource(std::shared_ptr<GameProcess> game);

    Result<void> start(Observer& observer) override { return trace_.start(observer); }
    [[nodiscard]] bool hasNextFrame() const override { return trace_.hasNextFrame() || game_->hasFrame(); }
    void nextFrame() override;
    [[nodiscard]] std::optional<StopReason> stopReason() const override;
    [[nodiscard]] bool isLive() const override { return !game_->end(); }

    [[nodiscard]] std::vector<Diagnostic> warnings() const { return trace_.warnings(); }

private:
    std::shared_ptr<GameProcess> game_;
    TraceSource trace_;
};

} // namespace fw
