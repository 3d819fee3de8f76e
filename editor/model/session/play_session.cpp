#include "editor/model/session/play_session.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/world/engine_profile.h"
#include "editor/model/document/scene_tabs.h"
#include "editor/model/games/game_process.h"

#include <algorithm>
#include <utility>

namespace fw {

namespace {

/// A suspended machine or a slow script must not turn into one enormous frame.
constexpr std::chrono::nanoseconds longestRealFrame = std::chrono::milliseconds(250);
constexpr std::chrono::nanoseconds jobSlice = std::chrono::milliseconds(30);

std::chrono::nanoseconds scaled(std::chrono::nanoseconds length, double scale) {
    return std::max(std::chrono::round<std::chrono::nanoseconds>(length * scale), std::chrono::nanoseconds(1));
}

} // namespace

PlaySession::PlaySession(SceneTabs& tabs)
    : tabs_(tabs), document_(tabs.front()), engineProfile_(engineProfile(document_.registry())),
      workers_(document_.registry()) {
    timer_.setSingleShot(true);
    timer_.setTimerType(Qt::PreciseTimer);
    clock_.start();
    connect(&timer_, &QTimer::timeout, this, &PlaySession::tick);
    keepStatePerTab();
}

template <class Command>
void PlaySession::move(Command command) {
    if (!player_ || longFrame_.isInsideFrame()) {
        return;
    }
    playing_ = false;
    searching_ = false;
    afterJob_ = {};
    awaitedStep_.reset();
    command();
    publish();
}

void PlaySession::play() {
    if (longFrame_.isInsideFrame() || (!player_ && !start(setupToPlay())) || (!canAct() && !isLive())) {
        return;
    }
    awaitedStep_.reset();
    playing_ = true;
    keysStale_ = true;
    nextTick_ = std::chrono::nanoseconds(clock_.nsecsElapsed());
    lastTick_ = nextTick_ - frameLength();
    publish();
}

void PlaySession::pause() {
    move([this, wasPlaying = playing_] {
        if (game_ && (wasPlaying || !game_->isRunning())) {
            catchUpWithGame();
        }
    });
}

void PlaySession::stop() {
    if (longFrame_.isInsideFrame()) {
        longFrame_.interrupt();
        afterFrame_.emplace_back([this] { stop(); });
        return;
    }
    if (canAct()) {
        lastRun_ = original_.value_or(LastRun{player_->setup().recording, player_->lastFrame(), player_->position()});
    }
    if (player_) {
        emit aboutToStop();
        adopt(nullptr);
    }
}

void PlaySession::open(RunSetup setup, Position position, const QString& caveat, std::optional<LastRun> original) {
    if (start(std::move(setup))) {
        original_ = std::move(original);
        emit caveatChanged(caveat);
        seek(position);
    }
}

void PlaySession::openTrace(std::unique_ptr<Player> player, const std::filesystem::path& file) {
    stop();
    if (!longFrame_.isInsideFrame()) {
        const std::string& folder = player->history().profile().folder;
        auto found = folder.empty() ? std::filesystem::path() : realPath(file.parent_path() / pathFromUtf8(folder));
        adopt(std::move(player), std::move(found));
    }
}

void PlaySession::replayWithEdits() {
    if (original_) {
        open(setupWithEdits(), original_->position);
    } else if (canAct()) {
        Result<void> started;
        bool interrupted = false;
        move([&] {
            started = player_->replayWith(setupWithEdits());
            interrupted = longFrame_.wasInterrupted();
            afterJob_ = started ? [this] { emit caveatChanged({}); } : std::function<void()>();
        });
        if (!started && !interrupted) {
            emit failed(started.error());
        }
    } else if (canReplay()) {
        open(setupWithEdits(), lastRun_->position);
    }
}

RunSetup PlaySession::setupWithEdits() {
    RunSetup setup = setupToPlay();
    if (original_) {
        setup.recording = original_->recording;
        setup.lastFrame = original_->lastFrame;
    } else if (canAct()) {
        setup.recording = player_->setup().recording;
        setup.lastFrame = player_->lastFrame();
    } else if (lastRun_) {
        setup.recording = lastRun_->recording;
        setup.lastFrame = lastRun_->lastFrame;
    }
    std::erase_if(setup.recording, [this](const RecordedInput& entry) { return isReplayed_ && !isReplayed_(entry); });
    return setup;
}

void PlaySession::cancelReplay() {
    if (longFrame_.isInsideFrame()) {
        longFrame_.interrupt();
    }
    move([this] { player_->cancel(); });
}

void PlaySession::step(Step unit, Direction direction) {
    if (!player_) {
        if (direction == Direction::Forward && start(setupToPlay()) && unit != Step::Call) {
            seekFrame(0);
        }
        return;
    }
    move([&] {
        const bool beginsNewFrame =
            canAct() && direction == Direction::Forward && player_->inPresent() && moment()->atFrameEnd();
        if (beginsNewFrame && timeScale_ != 1 && !hasQueuedLength() && !player_->stopReason()) {
            player_->queue(scaled(frameLength(), timeScale_));
        }
        if (direction == Direction::Forward && mustAwaitFrame(unit)) {
            return;
        }
        if (!player_->step(unit, direction)) {
            explainWhyStopped(direction);
        }
    });
}

void PlaySession::seek(Position position) {
    move([&] { player_->seek(position); });
}

void PlaySession::seekFrame(FrameNumber frame) {
    move([&] { player_->seekFrame(frame); });
}

void PlaySession::seekRecord(Seq seq) {
    move([&] {
        if (const auto record = history()->record(seq)) {
            const bool isCall = std::holds_alternative<CallRecord>(record->what);
            player_->seek((isCall ? history()->before(seq) : history()->after(seq)).value_or(player_->position()));
        } else if (const auto frame = player_->frameOf(seq)) {
            player_->seekFrame(*frame);
            afterJob_ = [this, seq] {
                if (history()->record(seq)) {
                    seekRecord(seq);
                }
            };
        }
    });
}

void PlaySession::seekWrite(const ValueWrite& write) {
    move([&] { player_->seek(write.frame, write.time); });
}

void PlaySession::stepLine(LineStep step, Direction direction) {
    if (!player_ && (direction == Direction::Backward || !start(setupToPlay()))) {
        return;
    }
    move([&] {
        player_->stepLine(step, direction);
        afterJob_ = [this, fromLine = line() != nullptr] {
            if (!fromLine && line() == nullptr) {
                emit noticed(canAct() ? tr("No script runs here.") : tr("A trace holds no lines of scripts."));
            }
        };
        workOnJob(); // Most are done at once, and then no progress flashes up.
    });
}

void PlaySession::stepInto(Seq call) {
    move([&] {
        if (const auto before = history()->before(call)) {
            player_->seek(*before);
            stepLinesUntilPast(call);
        }
    });
}

void PlaySession::stepLinesUntilPast(Seq record) {
    player_->stepLine(LineStep::Into, Direction::Forward);
    afterJob_ = [this, record] {
        if (line() != nullptr && line()->stop.time.before <= record) {
            stepLinesUntilPast(record);
        }
    };
}

const StackFrame* PlaySession::stackFrame() const {
    return line() != nullptr && stackLevel_ < line()->stack.size() ? &line()->stack[stackLevel_] : nullptr;
}

void PlaySession::chooseStackLevel(std::size_t level) {
    if (line() != nullptr && level < line()->stack.size()) {
        stackLevel_ = level;
        emit stackLevelChosen();
    }
}

void PlaySession::askWrites(ValueAddress value) {
    move([&] {
        player_->askWrites(std::move(value));
        afterJob_ = [this] {
            if (writes() != nullptr) {
                afterFrame_.emplace_back([this] { emit writesFound(); });
            }
        };
        workOnJob();
    });
}

void PlaySession::runToBreakpoint(Direction direction) {
    if (std::ranges::none_of(breakpoints_, &Breakpoint::enabled)) {
        emit noticed(tr("There is no breakpoint to run to."));
        return;
    }
    if (!player_ && direction == Direction::Forward) {
        start(setupToPlay());
    } else if (isLive() && direction == Direction::Forward) {
        play();
        return;
    }
    move([&] {
        player_->runToBreakpoint(direction);
        searching_ = true;
    });
}

void PlaySession::stepThroughComingFrame() {
    if (player_ && player_->busy()) {
        afterJob_ = [this] { stepThroughComingFrame(); };
        return;
    }
    move([this] {
        player_->seekFrame(player_->position().frame);
        if (!player_->step(Step::Frame)) {
            explainWhyStopped(Direction::Forward);
        }
    });
}

void PlaySession::branch() {
    move([this] { player_->branch(); });
}

void PlaySession::setTimeScale(double scale) {
    timeScale_ = scale;
    emit settingsChanged();
}

void PlaySession::setBudgetBytes(std::size_t bytes) {
    budgetBytes_ = bytes;
    if (player_) {
        player_->setBudget(bytes);
        publish();
    }
    emit settingsChanged();
}

bool PlaySession::start(RunSetup setup) {
    if (longFrame_.isInsideFrame()) {
        return false;
    }
    auto started = Player::start(workers_.source(std::move(setup), [this] { return longFrame_.poll(); }), budgetBytes_);
    const bool interrupted = longFrame_.wasInterrupted();
    if (started) {
        adopt(std::move(*started));
    } else {
        publish();
        if (!interrupted) {
            emit failed(started.error());
        }
    }
    return started && !interrupted;
}

void PlaySession::adopt(std::unique_ptr<Player> player, std::filesystem::path gameFolder) {
    gameFolder_ = std::move(gameFolder);
    if (const auto game = std::exchange(game_, nullptr)) {
        game->stop();
    }
    awaitedStep_.reset();
    // The old run outlives the signals, so that the new history cannot have its address.
    const auto old = std::exchange(player_, std::move(player));
    if (player_) {
        player_->setStopsAtErrors(true);
    }
    original_.reset();
    announcedStop_ = 0;
    playing_ = false;
    searching_ = false;
    afterJob_ = {};
    pressedKeys_.clear();
    emit caveatChanged({});
    latchedKeys_.clear();
    pressedButtons_.clear();
    publish();
}

std::chrono::nanoseconds PlaySession::frameLength() const {
    const Scene* scene = canAct() ? moment()->scene() : nullptr;
    return std::chrono::nanoseconds(std::chrono::seconds(1)) /
           (scene != nullptr ? scene->settings : Settings()).frameRate;
}

void PlaySession::tick() {
    if (game_ && !player_->busy()) {
        tickGame();
        return;
    }
    if (player_->busy()) {
        workOnJob();
    } else if (playing_) {
        playFrame();
    }
    if (player_->hit() || player_->errorHit()) {
        playing_ = false;
    }
    publish();
}

void PlaySession::playFrame() {
    const std::chrono::nanoseconds now(clock_.nsecsElapsed());
    const auto elapsed = std::min(now - std::exchange(lastTick_, now), longestRealFrame);
    nextTick_ = std::max(nextTick_ + frameLength(), now);

    releaseForgottenKeys();
    if (!player_->play(hasQueuedLength() ? std::nullopt : std::optional(scaled(elapsed, timeScale_)))) {
        playing_ = false;
        explainWhyStopped(Direction::Forward);
    }
}

void PlaySession::workOnJob() {
    player_->work(jobSlice);
    if (longFrame_.wasInterrupted()) {
        player_->cancel();
        searching_ = false;
        afterJob_ = {};
    }
    if (player_->busy()) {
        return;
    }
    if (playing_) {
        lastTick_ = std::chrono::nanoseconds(clock_.nsecsElapsed()) - frameLength();
    }
    if (std::exchange(searching_, false) && !player_->hit() && !player_->errorHit()) {
        emit noticed(tr("No breakpoint was hit."));
    }
    if (const auto rest = std::exchange(afterJob_, {})) {
        rest();
    }
}

void PlaySession::explainWhyStopped(Direction direction) {
    if (direction == Direction::Backward) {
        emit noticed(tr("This is the beginning of the run."));
    } else if (const auto reason = player_->stopReason()) {
        emit noticed(tr("There is no further frame, since %1").arg(QString::fromStdString(reason->text)));
    } else {
        emit noticed(tr("This is the end of the trace."));
    }
}

void PlaySession::publish() {
    if (longFrame_.isInsideFrame()) {
        return;
    }
    if (longFrame_.wasInterrupted()) {
        playing_ = false;
    }
    longFrame_.finish();
    if (game_ && !playing_ && !awaitedStep_) {
        game_->allow(0);
    }
    const Mode mode = !player_                 ? Mode::Editing
                      : player_->busy()        ? Mode::Replaying
                      : !canAct() && !isLive() ? Mode::Trace
                      : playing_               ? Mode::Playing
                                               : Mode::Paused;
    if (mode == Mode::Replaying) {
        timer_.start(0);
    } else if (game_ && mode != Mode::Trace) {
        timer_.start(playing_ || awaitedStep_ ? 2 : 100); // A paused game can still be killed.
    } else if (mode == Mode::Playing) {
        const auto wait = nextTick_ - std::chrono::nanoseconds(clock_.nsecsElapsed());
        timer_.start(std::max(std::chrono::round<std::chrono::milliseconds>(wait), std::chrono::milliseconds(1)));
    } else {
        timer_.stop();
    }

    if (const auto now = line() != nullptr ? std::optional(line()->stop) : std::nullopt;
        std::exchange(shownLine_, now) != now) {
        stackLevel_ = 0;
    }
    const bool otherMode = std::exchange(mode_, mode) != mode;
    if (const auto now = std::pair(player(), player_ ? player_->historyNumber() : 0);
        std::exchange(announced_, now) != now) {
        outdatedHit_.reset();
        passOnBreakpoints();
        emit historyReplaced();
    }
    if (otherMode) {
        emit modeChanged();
    }
    emit momentChanged();
    if (const auto now = queued(); !std::ranges::equal(now, announcedQueue_)) {
        announcedQueue_.assign(now.begin(), now.end());
        emit queueChanged();
    }
    announceStops();
    for (const auto& command : std::exchange(afterFrame_, {})) {
        command();
    }
}

void PlaySession::announceStops() {
    if (const auto failure = player_ ? player_->takeFailure() : std::nullopt) {
        emit crashed(QString::fromStdString(*failure));
    }
    if (!player_ || player_->busy() || std::exchange(announcedStop_, moment()->revision()) == moment()->revision()) {
        return;
    }
    // Copies, since a slot may move the run.
    const auto breakpoint = hit();
    const auto error = player_->errorHit();
    if (breakpoint) {
        emit breakpointHit(*breakpoint);
    } else if (error) {
        emit errorHit(*error);
    }
    if (line() != nullptr) {
        emit lineReached();
    }
}

} // namespace fw
