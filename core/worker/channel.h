#pragma once

#include "core/base/bytes.h"

#include <chrono>
#include <optional>
#include <utility>

namespace fw::worker {

/// One end of a pair of local sockets. It carries whole messages, and with one of them an end of another pair.
class Channel {
public:
    /// Both ends are closed if the system has no more.
    [[nodiscard]] static std::pair<Channel, Channel> pair();

    Channel() = default;
    Channel(Channel&& other) noexcept : socket_(std::exchange(other.socket_, -1)) {}
    Channel& operator=(Channel&& other) noexcept;
    ~Channel();

    [[nodiscard]] bool isOpen() const { return socket_ >= 0; }
    [[nodiscard]] int socket() const { return socket_; }

    /// Sends the two parts as one message. False if the other end is gone.
    bool send(Bytes first, Bytes second = {}, const Channel* attached = nullptr) const;
    /// True once `receive` has something, or the other end is gone.
    [[nodiscard]] bool wait(std::chrono::milliseconds longest) const;
    /// Waits for a message, which lasts until the next. None if the other end is gone.
    [[nodiscard]] std::optional<Bytes> receive(Channel* attached = nullptr);

private:
    explicit Channel(int socket) : socket_(socket) {}

    int socket_ = -1;
    std::vector<std::byte> buffer_;
};

} // namespace fw::worker
