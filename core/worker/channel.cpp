#include "core/worker/channel.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace fw::worker {
namespace {

/// Room for one socket that goes with a message.
struct alignas(cmsghdr) Attachment {
    std::array<char, CMSG_SPACE(sizeof(int))> bytes{};
};

/// Moves all of the message's parts with `sendmsg` or `recvmsg`, which may each take only some.
template <class Transfer>
bool transferAll(msghdr message, Transfer transfer) {
    while (message.msg_iovlen > 0) {
        if (message.msg_iov->iov_len == 0) {
            ++message.msg_iov;
            --message.msg_iovlen;
            continue;
        }
        const ssize_t moved = transfer(message);
        if (moved <= 0) {
            if (moved < 0 && errno == EINTR) {
                continue;
            }
            return false;
        }
        message.msg_control = nullptr;
        message.msg_controllen = 0;
        auto left = static_cast<std::size_t>(moved);
        for (iovec& part : std::span(message.msg_iov, message.msg_iovlen)) {
            const std::size_t done = std::min(left, part.iov_len);
            part = {static_cast<char*>(part.iov_base) + done, part.iov_len - done};
            left -= done;
        }
    }
    return true;
}

} // namespace

std::pair<Channel, Channel> Channel::pair() {
    std::array<int, 2> sockets{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data());
    return {Channel(sockets[0]), Channel(sockets[1])};
}

Channel& Channel::operator=(Channel&& other) noexcept {
    const Channel old(std::exchange(socket_, std::exchange(other.socket_, -1)));
    return *this;
}

Channel::~Channel() {
    if (isOpen()) {
        close(socket_);
    }
}

bool Channel::send(Bytes first, Bytes second, const Channel* attached) const {
    std::uint64_t size = first.size() + second.size();
    std::array parts{iovec{&size, sizeof size}, iovec{const_cast<std::byte*>(first.data()), first.size()},
                     iovec{const_cast<std::byte*>(second.data()), second.size()}};
    msghdr message{};
    message.msg_iov = parts.data();
    message.msg_iovlen = parts.size();
    Attachment attachment;
    if (attached != nullptr) {
        message.msg_control = attachment.bytes.data();
        message.msg_controllen = attachment.bytes.size();
        cmsghdr* header = CMSG_FIRSTHDR(&message);
        header->cmsg_len = CMSG_LEN(sizeof(int));
        header->cmsg_level = SOL_SOCKET;
        header->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(header), &attached->socket_, sizeof(int));
    }
    return transferAll(message, [this](msghdr& rest) { return sendmsg(socket_, &rest, MSG_NOSIGNAL); });
}

bool Channel::wait(std::chrono::milliseconds longest) const {
    pollfd wanted{socket_, POLLIN, 0};
    return !isOpen() || poll(&wanted, 1, static_cast<int>(longest.count())) > 0;
}

std::optional<Bytes> Channel::receive(Channel* attached) {
    const auto read = [&](void* to, std::size_t size, Attachment* attachment) {
        iovec part{to, size};
        msghdr message{};
        message.msg_iov = &part;
        message.msg_iovlen = 1;
        message.msg_control = attachment;
        message.msg_controllen = attachment != nullptr ? sizeof *attachment : 0;
        return transferAll(message, [&](msghdr& rest) {
            const ssize_t received = recvmsg(socket_, &rest, MSG_CMSG_CLOEXEC);
            if (const cmsghdr* header = received > 0 ? CMSG_FIRSTHDR(&rest) : nullptr) {
                int socket = -1;
                std::memcpy(&socket, CMSG_DATA(header), sizeof socket);
                *attached = Channel(socket);
            }
            return received;
        });
    };
    std::uint64_t size = 0;
    Attachment attachment;
    if (!read(&size, sizeof size, attached != nullptr ? &attachment : nullptr)) {
        return std::nullopt;
    }
    // The first frame of a large scene is far longer than the rest.
    if (size > buffer_.size() || buffer_.size() > 8 * size + (std::size_t{1} << 20U)) {
        buffer_ = std::vector<std::byte>(size + size / 4);
    }
    return read(buffer_.data(), size, nullptr) ? std::optional(Bytes(buffer_.data(), size)) : std::nullopt;
}

} // namespace fw::worker
