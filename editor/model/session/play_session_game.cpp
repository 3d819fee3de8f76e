// The part of PlaySession that follows another engine's running game.

#include "editor/model/games/game_process.h"
#include "editor/model/session/play_session.h"

#include <algorithm>

namespace fw {

using namespace std::chrono_literals;

void PlaySession::openGame(std::unique_ptr<Player> player, std::shared_ptr<GameProcess> game) {
    stop();
    adopt(std::move(player), game->folder());
    game_ = std::move(game);
    play();
}

void PlaySession::endGame() {
    if (game_) {
        game_->stop();
        pause();
    }
}

/// A game that has been told to wait still finishes its frame, and its window then shows that.
void PlaySession::catchUpWithGame() {
    game_->allow(0);
    for (int tries = 0; tries < 10 && game_->busyFor(); ++tries) {
        QThread::msleep(10);
    }
    const bool wasAtEnd = player_->position() == history()->end();
    player_->recordToEnd();
    if (wasAtEnd) {
        player_->seek(history()->end());
    }
}

bool PlaySession::mustAwaitFrame(Step unit) {
    if (!isLive() || player_->position() != history()->end() || game_->hasFrame()) {
        return false;
    }
    game_->allow(1);
    if (!game_->hasFrame(100ms) && isLive()) {
        awaitedStep_ = unit;
    }
    return awaitedStep_.has_value();
}

bool PlaySession::playGame() {
    const std::chrono::nanoseconds now(clock_.nsecsElapsed());
    if (player_->position() != history()->end()) {
        if (now < nextTick_) {
            return false;
        }
        nextTick_ = std::max(nextTick_ + frameLength(), now);
        player_->play(std::nullopt);
        playing_ = !player_->hit() && !player_->errorHit();
        return true;
    }
    bool moved = false;
    while (playing_ && !player_->busy() && clock_.nsecsElapsed() < (now + 50ms).count() &&
           player_->play(std::nullopt)) {
        moved = true;
        playing_ = !player_->hit() && !player_->errorHit();
    }
    // Painting may take longer than a frame, so the game runs ahead; but it must not run past a breakpoint.
    constexpr FrameNumber mostAhead = 30;
    game_->allow(!playing_ ? 0 : std::ranges::any_of(breakpoints_, &Breakpoint::enabled) ? 1 : mostAhead);
    return moved;
}

void PlaySession::tickGame() {
    if (awaitedStep_ && (game_->hasFrame() || !isLive())) {
        step(*awaitedStep_);
    } else if ((playing_ && playGame()) || !isLive()) {
        publish();
    } else {
        timer_.start();
    }
}

} // namespace fw
