#include "editor/model/games/live_source.h"

#include <sstream>

namespace fw {

LiveSource::LiveSource(std::shared_ptr<GameProcess> game)
    : game_(std::move(game)), trace_(std::make_unique<std::istringstream>(game_->takeFrame()), "the game's trace") {}

void LiveSource::nextFrame() {
    if (!trace_.hasNextFrame()) {
        trace_.goOnWith(std::make_unique<std::istringstream>(game_->takeFrame()));
    }
    if (trace_.hasNextFrame()) {
        trace_.nextFrame();
    }
}

std::optional<StopReason> LiveSource::stopReason() const {
    const auto end = game_->end();
    return end ? std::optional(StopReason{.text = end->text}) : std::nullopt;
}

} // namespace fw
