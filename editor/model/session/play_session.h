#pragma once

#include "core/debug/playback/player.h"
#include "core/worker/worker_source.h"
#include "editor/model/session/long_frame_watch.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <set>

namespace fw {

class GameProcess;
class SceneDocument;
class SceneTabs;

/// The run that a window shows, if any. It plays a copy of the document's scene, and never changes the document.
class PlaySession final : public QObject {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t {
        Editing,   ///< There is no run.
        Playing,   ///< In real time.
        Paused,    ///< At any moment, past or present.
        Replaying, ///< Working towards a moment or a breakpoint. The moment can be read meanwhile.
        Trace, ///< Showing a trace alone: there is no scene, and nothing can be asked. A live one plays or is paused.
    };

    /// What is kept of a stopped run for `replayWithEdits`.
    struct LastRun {
        Recording recording;
        FrameNumber lastFrame = 0;
        Position position;
    };

    explicit PlaySession(SceneTabs& tabs); ///< They must outlive it. Leaving a tab stops its run.

    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] bool isActive() const { return player_ != nullptr; } ///< Show the moment, and not the document.
    [[nodiscard]] bool canAct() const { return player_ && player_->canReplay(); }
    [[nodiscard]] bool isTrace() const { return player_ && !canAct(); }        ///< Also while it runs to a breakpoint.
    [[nodiscard]] bool isLive() const { return player_ && player_->isLive(); } ///< A trace whose game is still running.
    /// Where a trace's scripts and images are. Empty if it does not say.
    [[nodiscard]] const std::filesystem::path& gameFolder() const { return gameFolder_; }

    // Each is null while editing. Keep none of them: ask again after `momentChanged`.

    [[nodiscard]] const Moment* moment() const { return player_ ? &player_->moment() : nullptr; }
    [[nodiscard]] const History* history() const { return player_ ? &player_->history() : nullptr; }
    [[nodiscard]] const Player* player() const { return player_.get(); }

    /// That of the run, or while editing, that of Framewalk's engine.
    [[nodiscard]] const Profile& profile() const { return player_ ? history()->profile() : engineProfile_; }

    /// During a long frame, only `stop` and `cancelReplay` act at once. They cut the frame short.
    [[nodiscard]] LongFrameWatch& longFrameWatch() { return longFrame_; }

    // Starting and ending.

    void play(); ///< Starts a run if there is none.
    void pause();
    void stop();
    /// Shows a run from elsewhere, paused at that position. A `caveat` says how it is not the document's scene.
    /// A run at another frame rate has its input moved, so `original` gives what to use with the document's scene.
    void open(RunSetup setup, Position position, const QString& caveat = {}, std::optional<LastRun> original = {});
    void openTrace(std::unique_ptr<Player> player, const std::filesystem::path& file = {});
    /// Plays another engine's game, which `player` reads. `stop` kills it.
    void openGame(std::unique_ptr<Player> player, std::shared_ptr<GameProcess> game);
    void endGame(); ///< Kills it, and goes on showing its trace.
    /// Runs the current recording, or else the last run's, to the same position with the document as it now is.
    void replayWithEdits();
    [[nodiscard]] bool canReplay() const { return canAct() || (!player_ && lastRun_); }
    void cancelReplay();
    [[nodiscard]] Scene sceneToPlay() const; ///< The document's, or for a prefab file, one with an instance of it.
    /// The document as it now is, with the recording of this run or else of the last.
    [[nodiscard]] RunSetup setupWithEdits();
    /// Says which entries of the recording go into `setupWithEdits`.
    using ReplayFilter = std::function<bool(const RecordedInput&)>;
    void setReplayFilter(ReplayFilter filter) { isReplayed_ = std::move(filter); }

    // Moving. Each pauses.

    /// While editing, it starts a run: before the first `init` for a call, else at the end of the load.
    void step(Step unit, Direction direction = Direction::Forward);
    void seek(Position position);
    void seekFrame(FrameNumber frame);       ///< To its end.
    void seekRecord(Seq seq);                ///< To just before a call, or just after any other record.
    void seekWrite(const ValueWrite& write); ///< To just after the call or the phase that made it.
    /// As `Player::stepLine`. While editing, it starts a run.
    void stepLine(LineStep step, Direction direction = Direction::Forward);
    void stepInto(Seq call); ///< To the first line of a script's call, also of one that is nested in another.
    void runToBreakpoint(Direction direction);
    [[nodiscard]] bool isSearching() const { return searching_; } ///< For a breakpoint.
    void stepThroughComingFrame(); ///< To the end of the frame that gets what is queued, even if it waits for a branch.
    void branch();                 ///< Forgets the frames after this one.

    // Questions.

    /// Null unless the run stands on a line of a script. Keep it no longer than the moment.
    [[nodiscard]] const LineState* line() const { return player_ ? player_->line() : nullptr; }
    /// The function whose line and variables are shown, as an index in the line's `stack`. Each new line starts at 0.
    [[nodiscard]] std::size_t stackLevel() const { return stackLevel_; }
    [[nodiscard]] const StackFrame* stackFrame() const; ///< That function. Null unless on a line.
    void chooseStackLevel(std::size_t level);
    /// Pauses, and finds who changed the value up to the moment or the line shown. `writesFound` follows.
    void askWrites(ValueAddress value);
    /// The last answer, which stays while the cursor moves. Null if there is none.
    [[nodiscard]] const WritesAnswer* writes() const {
        return player_ && player_->writes() ? &*player_->writes() : nullptr;
    }

    // Acting. All of it waits for the next `between`. In the past it branches the run.

    void queue(std::vector<Input> inputs); ///< Does nothing unless `canAct`.
    void request(Action action);
    [[nodiscard]] std::span<const Input> queued() const; ///< What the coming frame will get. Show it as pending.
    void withdraw(std::size_t queuedIndex);
    void holdKey(const std::string& key, bool down); ///< It stays so, whatever the keyboard does.
    void tapKey(const std::string& key);

    // The real keyboard and mouse. Each says whether the world took it. Neither branches a paused run.

    bool sendKey(const KeyInput& input);
    bool sendMouse(const MouseInput& input); ///< A press is taken only while playing.
    void releaseDevices();                   ///< For when the focus goes elsewhere.

    // Settings, which outlast a run.

    [[nodiscard]] double timeScale() const { return timeScale_; }
    void setTimeScale(double scale); ///< Multiplies the length of each new frame.
    [[nodiscard]] std::size_t budgetBytes() const { return budgetBytes_; }
    [[nodiscard]] const Workers& workers() const { return workers_; }
    void setBudgetBytes(std::size_t bytes);
    [[nodiscard]] const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
    void setBreakpoints(std::vector<Breakpoint> breakpoints);
    void addBreakpoint(Breakpoint breakpoint); ///< Unless it is there already.
    /// As `Player::hit`, with an index in `breakpoints`. None once that breakpoint has been changed.
    [[nodiscard]] std::optional<BreakpointHit> hit() const;
    /// Gives the lines of the run that a breakpoint stands for: a script may run under many names, or in an older text.
    using LineResolver = std::function<std::vector<breakOn::Line>(const breakOn::Line&)>;
    void setLineResolver(LineResolver resolver) { resolveLine_ = std::move(resolver); }

signals:
    void aboutToStart(); ///< The scene and its scripts are about to be read: save what should be part of the run.
    void aboutToStop();  ///< The run can still be read.
    /// There is another history now, or none: serials and records mean other things. Comes before the two below.
    void historyReplaced();
    void modeChanged();
    /// After every move, and when a run starts or stops. `Moment::changesSince` says what to read again.
    void momentChanged();
    void queueChanged();
    void breakpointsChanged();
    void breakpointHit(const fw::BreakpointHit& hit); ///< After `momentChanged`.
    void errorHit(const fw::MessageRecord& error);    ///< The same for a script's error, at which the run has paused.
    void lineReached();                               ///< The same, whenever the run has come to stand on a `line`.
    void stackLevelChosen();
    void writesFound();
    void
    crashed(const QString& clause); ///< A worker process has died. The scene, the recording and the history are whole.
    void settingsChanged();
    void caveatChanged(const QString& caveat); ///< Empty once another run, or none, is shown.
    void failed(const fw::Diagnostic& error);  ///< A run could not start.
    void noticed(const QString& text);         ///< Why a command did nothing, or where it stopped.

private:
    void keepStatePerTab();
    bool start(RunSetup setup);
    void adopt(std::unique_ptr<Player> player, std::filesystem::path gameFolder = {});
    [[nodiscard]] RunSetup setupToPlay();
    template <class Command>
    void move(Command command);
    [[nodiscard]] bool hasQueuedLength() const;
    [[nodiscard]] std::chrono::nanoseconds frameLength() const;
    void stepLinesUntilPast(Seq record);
    void tick();
    void playFrame();
    void workOnJob();
    void announceStops();
    void passOnBreakpoints();
    void releaseForgottenKeys();
    void explainWhyStopped(Direction direction);
    void publish();
    void catchUpWithGame();
    [[nodiscard]] bool mustAwaitFrame(Step unit); ///< Asks a live game for one, if that step needs it.
    bool playGame();                              ///< False if nothing has changed.
    void tickGame();

    SceneTabs& tabs_;
    SceneDocument& document_;
    const Profile engineProfile_;
    LongFrameWatch longFrame_;
    Workers workers_;
    std::vector<std::function<void()>> afterFrame_; ///< Commands that came in the middle of a long one.
    std::unique_ptr<Player> player_;
    std::filesystem::path gameFolder_;
    std::shared_ptr<GameProcess> game_;
    std::optional<Step> awaitedStep_; ///< It is made once the game has sent a frame.
    std::optional<LastRun> lastRun_;
    std::optional<LastRun> original_; ///< Of the run that is shown; see `open`.
    Mode mode_ = Mode::Editing;
    std::pair<const Player*, std::uint64_t>
        announced_{};            ///< With its `historyNumber`. Only compared, never dereferenced.
    Revision announcedStop_ = 0; ///< Of the moment, when its stop was told.
    std::vector<Input> announcedQueue_;
    bool playing_ = false; ///< It stays set through the replay that a key in the past starts.
    bool searching_ = false;
    std::function<void()> afterJob_; ///< The rest of a command that had to wait for a replay.

    QTimer timer_;
    QElapsedTimer clock_;
    std::chrono::nanoseconds lastTick_{0};
    std::chrono::nanoseconds nextTick_{0};

    std::set<std::string> pressedKeys_;
    std::set<std::string> latchedKeys_;
    std::map<MouseButton, DVec2> pressedButtons_;
    bool keysStale_ = false; ///< The world may hold keys that the user has let go of.

    double timeScale_ = 1;
    std::size_t budgetBytes_ = History::defaultBudgetBytes;
    std::vector<Breakpoint> breakpoints_;
    LineResolver resolveLine_;
    ReplayFilter isReplayed_;
    std::vector<std::size_t> breakpointOrigins_; ///< For each of the player's breakpoints, its index in ours.
    std::optional<Revision> outdatedHit_;        ///< Of the moment, when the breakpoint that it stands at was changed.
    std::optional<LineStop> shownLine_;
    std::size_t stackLevel_ = 0;
};

} // namespace fw
