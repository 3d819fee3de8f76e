// The part of PlaySession that passes on what comes from outside the world.

#include "editor/model/session/play_session.h"

#include <algorithm>
#include <utility>

namespace fw {

void PlaySession::request(Action action) {
    queue({std::move(action)});
}

std::span<const Input> PlaySession::queued() const {
    return player_ ? std::span<const Input>(player_->queued()) : std::span<const Input>();
}

void PlaySession::withdraw(std::size_t queuedIndex) {
    if (queuedIndex < queued().size()) {
        player_->unqueue(queuedIndex);
        publish();
    }
}

void PlaySession::holdKey(const std::string& key, bool down) {
    if (down) {
        latchedKeys_.insert(key);
    } else {
        latchedKeys_.erase(key);
    }
    queue({KeyInput{key, down}});
}

void PlaySession::tapKey(const std::string& key) {
    latchedKeys_.erase(key);
    queue({KeyInput{key, true}, KeyInput{key, false}});
}

bool PlaySession::sendKey(const KeyInput& input) {
    if (!canAct()) {
        return false;
    }
    const bool wouldBranch = !player_->inPresent();
    if (input.down) {
        if (wouldBranch && !playing_) {
            return false;
        }
        if (pressedKeys_.insert(input.key).second) {
            queue({input});
        }
        return true;
    }
    if (pressedKeys_.erase(input.key) == 0) {
        return false;
    }
    latchedKeys_.erase(input.key);
    if (wouldBranch && !playing_) {
        keysStale_ = true;
    } else {
        queue({input});
    }
    return true;
}

bool PlaySession::sendMouse(const MouseInput& input) {
    if (input.down ? !playing_ : pressedButtons_.erase(input.button) == 0) {
        return false;
    }
    if (input.down) {
        pressedButtons_[input.button] = input.at;
    }
    if (playing_ || player_->inPresent()) {
        queue({input});
    }
    return true;
}

void PlaySession::releaseDevices() {
    for (const std::string& key : std::set(pressedKeys_)) {
        sendKey({key, false});
    }
    for (const auto& [button, at] : std::map(pressedButtons_)) {
        sendMouse({button, false, at});
    }
}

void PlaySession::queue(std::vector<Input> inputs) {
    if (longFrame_.isInsideFrame()) {
        afterFrame_.emplace_back([this, inputs = std::move(inputs)] { queue(inputs); });
        return;
    }
    if (!canAct() || inputs.empty()) {
        return;
    }
    if (!player_->inPresent() && !player_->busy()) {
        emit noticed(tr("The run branches here: the frames after %1 are gone.").arg(player_->position().frame));
    }
    searching_ = false;
    afterJob_ = {};
    for (Input& input : inputs) {
        player_->queue(std::move(input));
    }
    publish();
}

bool PlaySession::hasQueuedLength() const {
    return std::ranges::any_of(
        queued(), [](const Input& input) { return std::holds_alternative<std::chrono::nanoseconds>(input); });
}

void PlaySession::releaseForgottenKeys() {
    if (!player_->inPresent() || !std::exchange(keysStale_, false)) {
        return;
    }
    for (const std::string& key : player_->heldKeys()) {
        if (!pressedKeys_.contains(key) && !latchedKeys_.contains(key)) {
            player_->queue(KeyInput{key, false});
        }
    }
}

} // namespace fw
