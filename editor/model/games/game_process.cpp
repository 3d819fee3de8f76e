#include "editor/model/games/game_process.h"

#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/games/game_listener.h"
#include "serialization/json/json_text.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QTcpSocket>
#include <ostream>
#include <thread>

namespace fw {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t mostFrameMegabytes = 256;
constexpr int timeoutsToPrepare = 10; // Importing takes long, but it also runs the project's tool scripts.

bool isLineOfKind(std::string_view line, const char* kind) {
    return QJsonDocument::fromJson(QByteArray(line.data(), std::ssize(line)))["kind"] == kind;
}

/// Few lines are worth parsing, but a game's own values may hold those words too.
bool endsFrame(std::string_view line) {
    return line.find(R"("kind":"frame")") != std::string_view::npos && isLineOfKind(line, "frame");
}

} // namespace

GameProcess::GameProcess(GameLaunch launch)
    : launch_(std::move(launch)), thread_(QThread::create([this] {
          GameEnd end = run();
          partial_.resize(examined_);
          if (received_ > 0 && !partial_.empty()) {
              addFrame(std::move(partial_));
          }
          const std::lock_guard lock(mutex_);
          end_ = std::move(end);
          endedByItself_ = !stopping_;
          busySince_.reset();
          changed_.notify_all();
      })) {
    thread_->start();
}

GameProcess::~GameProcess() {
    stop();
}

void GameProcess::stop() {
    stopping_ = true;
    changed_.notify_all();
    thread_->wait();
}

GameEnd GameProcess::run() {
    trace_.setFileName(work_->filePath("trace.jsonl"));
    if (!work_->isValid() || !trace_.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
        return {"there is no temporary folder for a copy of the game: " + work_->errorString().toStdString(), true};
    }
    work_.deleteAbandoned();
    const auto showStatus = [this](const QString& text) {
        const std::lock_guard lock(mutex_);
        status_ = text;
    };
    const auto isLate = [this, begun = Clock::now()] {
        return launch_.timeout && (Clock::now() - begun) / timeoutsToPrepare > *launch_.timeout;
    };
    auto command = launch_.prepare({work_->path(), showStatus, [&] { return stopping_ || isLate(); }});
    if (!command && isLate()) {
        return {"the game hung before it began, at this step: " + status().toStdString(), true};
    }
    if (!command) {
        return stopping_ ? GameEnd{"the game was not started"} : GameEnd{command.error().text(), true};
    }
    showStatus(QObject::tr("Starting the game"));
    GameListener listener;
    ChildProcess game;
    auto started = listener.listen(command->environment);
    started = started ? game.start(*command) : started;
    if (!started) {
        return {started.error().text(), true};
    }
    {
        const std::lock_guard lock(mutex_);
        busySince_ = Clock::now();
    }
    for (bool ended = false; !stopping_ && !isOverdue() && !ended;) {
        ended = game.hasEnded();
        if (QTcpSocket* socket = listener.accept(20ms)) {
            return follow(game, *socket);
        }
    }
    return stopping_
               ? GameEnd{"the game was not started"}
               : endedBy(game, (game.hasEnded() ? game.endText() : "hung") + " before its recorder started", true);
}

GameEnd GameProcess::follow(ChildProcess& game, QTcpSocket& socket) {
    for (bool ended = false; !stopping_ && !ended;) {
        ended = game.hasEnded() && socket.bytesAvailable() == 0 && !socket.waitForReadyRead(0);
        if (const auto received = receive(socket.readAll()); !received) {
            return endedBy(game, received.error().message, true);
        }
        if (socket.state() != QAbstractSocket::ConnectedState) {
            break;
        }
        if (isOverdue()) {
            const std::string seconds = std::to_string(launch_.timeout.value_or(0s).count());
            return endedBy(
                game, "hung for " + seconds + " s in frame " + std::to_string(received_) + ", and was killed", true);
        }
        if (busyFor()) {
            socket.waitForReadyRead(20);
        } else if (mayBeginFrame()) {
            socket.write("\n");
            socket.flush();
        }
    }
    for (int tries = 0; tries < 100 && !stopping_ && !game.hasEnded(50ms); ++tries) {
        // It closes the socket a little before it ends.
    }
    if (stopping_) {
        return {"the game was stopped"};
    }
    const std::string inFrame = " in frame " + std::to_string(received_);
    if (!game.hasEnded() || (game.succeeded() && examined_ < partial_.size())) {
        return endedBy(game, "cut off its trace" + inFrame, true);
    }
    return endedBy(game,
                   game.endText() + (game.hasCrashed() || received_ == 0
                                         ? inFrame
                                         : " after frame " + std::to_string(received_ - 1)),
                   !game.succeeded() || received_ == 0);
}

GameEnd GameProcess::endedBy(ChildProcess& game, const std::string& what, bool isFault) {
    constexpr qsizetype mostShown = 20;
    game.hasEnded();
    const QStringList lines = isFault ? game.takeLines() : QStringList();
    return {"the game " + what, isFault, lines.mid(std::max<qsizetype>(lines.size() - mostShown, 0))};
}

Result<void> GameProcess::receive(const QByteArray& bytes) {
    std::size_t from = partial_.size();
    partial_.append(bytes.data(), static_cast<std::size_t>(bytes.size()));
    for (std::size_t end = 0; (end = partial_.find('\n', from)) != std::string::npos; from = examined_) {
        const std::string_view line = std::string_view(partial_).substr(examined_, end - examined_);
        if (received_ == 0 && examined_ == 0 && !(line.starts_with('{') && isLineOfKind(line, "profile"))) {
            return failure("sent something that is no trace: " + inQuotes(line));
        }
        examined_ = end + 1;
        if (endsFrame(line)) {
            addFrame(partial_.substr(0, examined_));
            partial_.erase(0, std::exchange(examined_, 0));
        }
    }
    if (partial_.size() > mostFrameMegabytes << 20U) {
        examined_ = 0;
        return failure("sent more than " + std::to_string(mostFrameMegabytes) + " MB in frame " +
                       std::to_string(received_));
    }
    return {};
}

void GameProcess::addFrame(std::string lines) {
    const bool fits = savedBytes_ + lines.size() <= launch_.mostSavedBytes;
    const bool saved =
        savingEnded_.empty() && fits && trace_.write(lines.data(), std::ssize(lines)) == std::ssize(lines);
    const std::lock_guard lock(mutex_);
    savedBytes_ += saved ? lines.size() : 0;
    if (!saved && savingEnded_.empty()) {
        savingEnded_ = "frames from " + std::to_string(received_) + " on could not be kept: " +
                       (fits ? trace_.errorString().toStdString() : "the trace had grown too large");
    }
    frames_.push_back(std::move(lines));
    ++received_;
    busySince_.reset();
    changed_.notify_all();
}

bool GameProcess::mayBeginFrame() {
    std::this_thread::sleep_until(nextStart_);
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, 50ms, [this] { return received_ < allowed_ || stopping_; }) || stopping_) {
        return false;
    }
    busySince_ = Clock::now();
    // One late frame is made up for; a pause is not.
    nextStart_ = std::max(nextStart_, Clock::now() - launch_.frameLength) + launch_.frameLength;
    return true;
}

bool GameProcess::isOverdue() const {
    return launch_.timeout && busyFor() > launch_.timeout;
}

QString GameProcess::status() const {
    const std::lock_guard lock(mutex_);
    return status_;
}

FrameNumber GameProcess::frameCount() const {
    const std::lock_guard lock(mutex_);
    return received_;
}

void GameProcess::allow(FrameNumber frames) {
    const std::lock_guard lock(mutex_);
    allowed_ = taken_ + frames;
    changed_.notify_all();
}

bool GameProcess::hasFrame(std::chrono::milliseconds wait) const {
    std::unique_lock lock(mutex_);
    if (wait > 0ms) {
        changed_.wait_for(lock, wait, [this] { return !frames_.empty() || end_; });
    }
    return !frames_.empty();
}

std::string GameProcess::takeFrame() {
    const std::lock_guard lock(mutex_);
    std::string lines = std::move(frames_.front());
    frames_.pop_front();
    ++taken_;
    return lines;
}

std::optional<std::chrono::nanoseconds> GameProcess::busyFor() const {
    const std::lock_guard lock(mutex_);
    return busySince_ ? std::optional(Clock::now() - *busySince_) : std::nullopt;
}

std::optional<GameEnd> GameProcess::end() const {
    const std::lock_guard lock(mutex_);
    return frames_.empty() ? end_ : std::nullopt;
}

std::string GameProcess::whySavingEnded() const {
    const std::lock_guard lock(mutex_);
    return savingEnded_;
}

Result<void> GameProcess::saveTrace(const std::filesystem::path& path) const {
    std::unique_lock lock(mutex_);
    auto left = static_cast<qint64>(savedBytes_) - 1;
    const std::string ending = !savingEnded_.empty() ? savingEnded_ : end_ && endedByItself_ ? end_->text : "";
    lock.unlock();
    QFile kept(work_->filePath("trace.jsonl"));
    if (!kept.open(QIODevice::ReadOnly) || kept.read(1) != "{") {
        return failure("no frame of the game could be kept" + (ending.empty() ? "" : ": " + ending), pathToUtf8(path));
    }
    const std::filesystem::path from = isStream(path) ? realPath(".") : realPath(path).parent_path();
    return replaceAtomically(path, [&](std::ostream& out) {
        std::string text = R"({"folder":)";
        appendJsonString(text, pathToUtf8(launch_.folder.lexically_relative(from)));
        out << text << ',';
        for (QByteArray piece; !(piece = kept.read(std::min<qint64>(left, 1 << 20))).isEmpty(); left -= piece.size()) {
            out.write(piece.data(), piece.size());
        }
        text = R"({"kind":"end","message":)";
        appendJsonString(text, ending);
        out << (ending.empty() ? "" : text + "}\n");
        return true;
    });
}

} // namespace fw
