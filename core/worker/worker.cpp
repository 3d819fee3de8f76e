#include "core/worker/worker.h"

#include "core/base/overloaded.h"
#include "core/base/pack.h"
#include "core/local/local_run.h"
#include "core/worker/event_stream.h"
#include "core/worker/protocol.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

namespace fw::worker {
namespace {

std::vector<int> numbersIn(const char* folder) {
    std::vector<int> numbers;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        numbers.push_back(std::stoi(entry.path().filename().string()));
    }
    return numbers;
}

/// The editor's sockets and pipes must close when it does. Their numbers stay taken, in case a plugin still uses one.
void letGoOfConnections(int kept) {
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (const int file : numbersIn("/proc/self/fd")) {
        struct stat status {};
        if (file > STDERR_FILENO && file != kept && fstat(file, &status) == 0 &&
            (S_ISSOCK(status.st_mode) || S_ISFIFO(status.st_mode))) {
            dup2(nothing, file);
        }
    }
}

[[noreturn]] void killAll() {
    kill(0, SIGKILL);
    std::_Exit(0);
}

void endAll() {
    for (int milliseconds = 0; milliseconds < 1000 && waitpid(-1, nullptr, WNOHANG) >= 0; ++milliseconds) {
        usleep(1000);
    }
    killAll();
}

/// Runs commands until its channel closes. One that is never given a frame to run again is a checkpoint.
class Worker {
public:
    Worker(Channel channel, const Registry& registry) : channel_(std::move(channel)), registry_(registry) {}

    void serve() {
        Channel attached;
        while (const auto message = channel_.receive(&attached)) {
            ByteReader in(*message);
            Command command = unpack<Command>(in);
            std::visit(Overloaded{[&](command::Fork& /*fork*/) { split(std::move(attached)); },
                                  [&](command::Load& load) { begin(std::move(load)); },
                                  [&](command::Run& run) { runFrames(run); },
                                  [&](command::Examine& it) {
                                      events_.setMuted(true);
                                      finish(run_->examineFrame(it.input, it.question, it.goesOn));
                                  },
                                  [&](command::Writes& writes) { finish(run_->writesOf(writes.value)); },
                                  [](command::End& /*end*/) { endAll(); }, [](auto& /*late*/) {}},
                       command);
        }
        if (hasReported_) {
            constexpr unsigned longestSeconds = 10;
            alarm(longestSeconds);
            run_.reset(); // Components get `destroy`.
        }
    }

private:
    void tell(const Reply& reply, Bytes events = {}) {
        out_.clear();
        pack(out_, reply);
        channel_.send(out_.bytes(), events);
    }

    /// A copy would lack the threads that a plugin has started, so then there is none, and the channel just closes.
    void split(Channel channel) {
        std::fflush(nullptr);
        if (numbersIn("/proc/self/task").size() == 1 && fork() == 0) {
            channel_ = std::move(channel);
            events_.beginStream();
            hasReported_ = false;
            tell(reply::Hello{getpid()});
        }
    }

    void begin(command::Load load) {
        setup_.scene = std::move(load.scene);
        setup_.race = std::move(load.race);
        setup_.readScene = load.readScene.function;
        run_.emplace(
            setup_, registry_,
            LocalRun::Host{[this](const FilePath& file) { return readFile(file); }, [this] { return shouldStop(); }},
            events_);
    }

    void runFrames(const command::Run& run) {
        events_.setMuted(!run.reports);
        hasReported_ = run.reports;
        Result<void> ran;
        for (FrameNumber left = run.frames; left > 0 && !run_->stopReason(); --left) {
            ran = run_->runFrame(run.input);
        }
        finish({}, ran ? std::nullopt : std::optional(ran.error()));
    }

    void finish(FrameAnswer answer, std::optional<Diagnostic> loadError = std::nullopt) {
        std::fflush(nullptr);
        tell(reply::Done{run_->nextFrame(), std::move(loadError), run_->stopReason(), run_->wasInterrupted(),
                         std::move(answer)},
             events_.bytes());
        events_.clear();
        setup_.scene = {}; // The world has its own copy.
        stopped_ = false;
    }

    Result<std::string> readFile(const FilePath& file) {
        tell(reply::NeedFile{file});
        while (const auto message = channel_.receive()) {
            ByteReader in(*message);
            Command command = unpack<Command>(in);
            if (auto* given = std::get_if<command::File>(&command)) {
                return std::visit([](auto& content) { return Result<std::string>(std::move(content)); },
                                  given->content);
            }
            stopped_ = true;
        }
        stopped_ = true;
        return failure("the editor has closed");
    }

    /// While a command runs, all that can come is a `Stop` or the channel's end.
    bool shouldStop() {
        constexpr auto interval = std::chrono::milliseconds(5);
        if (const auto now = std::chrono::steady_clock::now(); !stopped_ && now >= nextLook_) {
            nextLook_ = now + interval;
            stopped_ = channel_.wait({});
        }
        return stopped_;
    }

    Channel channel_;
    const Registry& registry_;
    ByteWriter out_;
    EventWriter events_;
    RunSetup setup_;
    std::optional<LocalRun> run_;
    bool hasReported_ = false; ///< It is the run that the user sees, and no copy made for a question.
    bool stopped_ = false;
    std::chrono::steady_clock::time_point nextLook_;
};

} // namespace

void supervise(Channel channel, const Registry& registry) {
    const pid_t supervisor = getpid();
    if (setpgid(0, 0) != 0) { // `killAll` would then take the editor too.
        std::_Exit(1);
    }
    prctl(PR_SET_CHILD_SUBREAPER, 1); // A checkpoint outlives the worker that it was forked from.
    prctl(PR_SET_NAME, "framewalk-run");
    std::signal(SIGCHLD, SIG_IGN);
    letGoOfConnections(channel.socket());

    // Nothing here may return into the editor's code, or run its destructors.
    Worker worker(std::move(channel), registry);
    try {
        worker.serve();
    } catch (...) { // The editor sees the channel close, and says so.
    }
    if (getpid() == supervisor) {
        killAll();
    }
    std::fflush(nullptr);
    std::_Exit(0);
}

} // namespace fw::worker
