#pragma once

#include "core/worker/channel.h"
#include "core/worker/protocol.h"
#include "core/worker/worker_source.h"

namespace fw::worker {

/// The editor's end of one worker. The worker ends when this does.
class Process {
public:
    Process() = default;
    Process(Channel channel, int id) : channel_(std::move(channel)), id_(id) {}

    [[nodiscard]] bool isThere() const { return channel_.isOpen(); } ///< As far as is known.
    [[nodiscard]] int id() const { return id_; }

    void send(const Command& command);
    /// The next message. Once `shouldStop` says so the worker is told to stop, and it is killed unless it does so soon.
    /// None if it has ended.
    [[nodiscard]] std::optional<Bytes> receive(const std::function<bool()>& shouldStop);
    [[nodiscard]] bool wasKilled() const { return killed_; }
    void kill();

    /// A copy of the worker as it is now. It is not there if none could be made.
    [[nodiscard]] Process fork(const std::function<bool()>& shouldStop);
    /// Its share of the memory that it has in common with other workers, and what the kernel needs for it.
    [[nodiscard]] std::size_t measureBytes() const;

private:
    Channel channel_;
    int id_ = 0;
    bool killed_ = false;
};

} // namespace fw::worker

namespace fw {

/// The first worker, which only ever forks others.
class Workers::Supervisor {
public:
    explicit Supervisor(const Registry& registry) : registry_(registry) { start(); }
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;
    ~Supervisor() { end(); }

    [[nodiscard]] int id() const { return process_.id(); }
    /// One without a run. If the supervisor has died, it is started again.
    [[nodiscard]] worker::Process newWorker(const std::function<bool()>& shouldStop);

private:
    void start();
    void end();

    const Registry& registry_;
    worker::Process process_;
};

} // namespace fw
