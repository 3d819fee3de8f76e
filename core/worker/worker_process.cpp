#include "core/worker/worker_process.h"

#include "core/base/pack.h"
#include "core/worker/worker.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <fstream>

namespace fw::worker {
namespace {

/// The number after that label in one of the process's files under `/proc`.
std::size_t kilobytesOf(int process, const char* file, std::string_view label) {
    std::ifstream in("/proc/" + std::to_string(process) + '/' + file);
    std::size_t number = 0;
    for (std::string word; in >> word;) {
        if (word == label) {
            in >> number;
            break;
        }
    }
    return number;
}

} // namespace

void Process::send(const Command& command) {
    ByteWriter out;
    pack(out, command);
    channel_.send(out.bytes()); // If that fails, so does the next `receive`.
}

std::optional<Bytes> Process::receive(const std::function<bool()>& shouldStop) {
    using Clock = std::chrono::steady_clock;
    constexpr auto interval = std::chrono::milliseconds(10);
    constexpr auto patience = std::chrono::seconds(2);
    std::optional<Clock::time_point> deadline;
    do {
        if (!deadline && shouldStop && shouldStop()) {
            send(command::Stop());
            deadline = Clock::now() + patience;
        } else if (deadline && Clock::now() > *deadline) {
            kill();
        }
    } while (!channel_.wait(interval));
    auto message = channel_.receive();
    if (!message) {
        channel_ = {};
    }
    return message;
}

void Process::kill() {
    if (isThere() && id_ > 0) {
        ::kill(id_, SIGKILL);
    }
    channel_ = {};
    killed_ = true;
}

Process Process::fork(const std::function<bool()>& shouldStop) {
    auto [ours, theirs] = Channel::pair();
    ByteWriter out;
    pack(out, Command(command::Fork()));
    if (!theirs.isOpen() || !channel_.send(out.bytes(), {}, &theirs)) {
        return {};
    }
    theirs = {};
    Process copy(std::move(ours), 0);
    if (const auto message = copy.receive(shouldStop)) {
        ByteReader in(*message);
        copy.id_ = std::get<reply::Hello>(unpack<Reply>(in)).process;
    }
    return copy;
}

std::size_t Process::measureBytes() const {
    constexpr std::size_t taskKilobytes = 256; // Mostly its list of mappings, which no file tells.
    return (kilobytesOf(id_, "smaps_rollup", "Pss_Anon:") + kilobytesOf(id_, "status", "VmPTE:") + taskKilobytes)
           << 10U;
}

} // namespace fw::worker

namespace fw {

void Workers::Supervisor::start() {
    auto [ours, theirs] = worker::Channel::pair();
    std::fflush(nullptr);
    const pid_t child = ours.isOpen() ? fork() : -1;
    if (child == 0) {
        worker::supervise(std::move(theirs), registry_);
    }
    if (child > 0) {
        setpgid(child, child); // The child does so too; either may come first.
        process_ = {std::move(ours), child};
    }
}

void Workers::Supervisor::end() {
    process_.send(worker::command::End());
    static_cast<void>(process_.receive([] { return true; })); // It ends without a word, or is killed.
    if (const pid_t child = std::exchange(process_, {}).id(); child > 0) {
        kill(-child, SIGKILL); // Its id cannot be another's before it is waited for.
        waitpid(child, nullptr, 0);
    }
}

worker::Process Workers::Supervisor::newWorker(const std::function<bool()>& shouldStop) {
    worker::Process made = process_.fork(shouldStop);
    if (!made.isThere() && !made.wasKilled()) {
        end();
        start();
        made = process_.fork(shouldStop);
    }
    return made;
}

} // namespace fw
