#pragma once

#include "editor/model/games/child_process.h"
#include "editor/model/games/work_folder.h"

#include <framewalk/lifecycle.h>

#include <QThread>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>

class QTcpSocket;

namespace fw {

/// What an engine's launcher gets, to make a game ready to run.
struct Preparation {
    QString workFolder; ///< Empty at first, and deleted with the game.
    std::function<void(const QString&)> showStatus;
    std::function<bool()> isCancelled;
};

struct GameLaunch {
    std::filesystem::path folder;                                   ///< Of the user's own files, absolute.
    std::function<Result<CommandLine>(const Preparation&)> prepare; ///< It runs on another thread.
    std::chrono::nanoseconds frameLength{0};                        ///< Frames begin no closer together.
    std::optional<std::chrono::seconds> timeout{};                  ///< For one frame. Then the game is killed.
    std::uint64_t mostSavedBytes = std::numeric_limits<std::uint64_t>::max(); ///< Later frames are not in `saveTrace`.
};

struct GameEnd {
    std::string text;     ///< A clause: `the game crashed in frame 12`.
    bool isFault = false; ///< It did not just quit, or get stopped.
    QStringList output{}; ///< The last lines that it printed, after a fault.
};

/// Another engine's game, whose adapter sends its trace over a loopback socket and waits for a byte after each frame.
/// A thread of its own serves the game, so that a slow window does not slow it. docs/engines.md has the protocol.
class GameProcess {
public:
    explicit GameProcess(GameLaunch launch); ///< The game runs its first frame, and then waits.
    GameProcess(const GameProcess&) = delete;
    GameProcess& operator=(const GameProcess&) = delete;
    ~GameProcess();

    [[nodiscard]] const std::filesystem::path& folder() const { return launch_.folder; }
    [[nodiscard]] QString status() const; ///< What is being done before the first frame.

    [[nodiscard]] FrameNumber frameCount() const; ///< That it has sent.

    /// Lets the game get so many frames ahead of those taken by now. It finishes a frame that it has begun.
    void allow(FrameNumber frames);
    /// Waits that long at most for a frame or the end. False if there is no frame to take.
    bool hasFrame(std::chrono::milliseconds wait = {}) const;
    /// The lines of the next frame. The very last may be incomplete.
    [[nodiscard]] std::string takeFrame();
    /// For how long the game has been in its current frame. None while it waits.
    [[nodiscard]] std::optional<std::chrono::nanoseconds> busyFor() const;

    void stop(); ///< Kills the game. Its frames can still be taken.
    [[nodiscard]] bool isRunning() const { return thread_->isRunning(); }
    /// Set once the game is gone and all its frames have been taken.
    [[nodiscard]] std::optional<GameEnd> end() const;

    /// Writes all frames so far, with the way from that file to the game's folder.
    [[nodiscard]] Result<void> saveTrace(const std::filesystem::path& path) const;
    [[nodiscard]] std::string whySavingEnded() const; ///< A clause. Empty if `saveTrace` leaves no frame out.

private:
    using Clock = std::chrono::steady_clock;

    // On the game's thread.
    [[nodiscard]] GameEnd run();
    [[nodiscard]] GameEnd follow(ChildProcess& game, QTcpSocket& socket);
    [[nodiscard]] Result<void> receive(const QByteArray& bytes);
    void addFrame(std::string lines);
    [[nodiscard]] bool mayBeginFrame();
    [[nodiscard]] bool isOverdue() const;
    [[nodiscard]] static GameEnd endedBy(ChildProcess& game, const std::string& what, bool isFault);

    const GameLaunch launch_;
    WorkFolder work_;
    QFile trace_;
    std::string partial_;      ///< Of the frame that is being received.
    std::size_t examined_ = 0; ///< Its whole lines end here.
    Clock::time_point nextStart_;
    std::atomic<bool> stopping_ = false;

    mutable std::mutex mutex_; ///< For those below.
    mutable std::condition_variable changed_;
    QString status_;
    std::deque<std::string> frames_;
    FrameNumber taken_ = 0;
    FrameNumber received_ = 0;
    FrameNumber allowed_ = 1;
    std::optional<Clock::time_point> busySince_;
    std::uint64_t savedBytes_ = 0;
    std::string savingEnded_; ///< Why, as a clause.
    std::optional<GameEnd> end_;
    bool endedByItself_ = false;

    std::unique_ptr<QThread> thread_;
};

} // namespace fw
