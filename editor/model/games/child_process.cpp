#include "editor/model/games/child_process.h"

#ifdef Q_OS_LINUX
#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>
#endif

namespace fw {

ChildProcess::ChildProcess() {
    process_.setProcessChannelMode(QProcess::MergedChannels);
    process_.setStandardInputFile(QProcess::nullDevice());
#ifdef Q_OS_LINUX
    process_.setChildProcessModifier([] {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    });
#endif
}

ChildProcess::~ChildProcess() {
#ifdef Q_OS_LINUX
    if (group_ > 0) {
        kill(-static_cast<pid_t>(group_), SIGKILL);
    }
#endif
    process_.kill();
    process_.waitForFinished();
}

Result<void> ChildProcess::start(const CommandLine& command) {
    process_.setProcessEnvironment(command.environment);
    process_.setWorkingDirectory(command.folder);
    process_.start(command.program, command.arguments);
    if (!process_.waitForStarted()) {
        return failure("cannot be started: " + process_.errorString().toStdString(), command.program.toStdString());
    }
    group_ = process_.processId();
    return {};
}

bool ChildProcess::hasEnded(std::chrono::milliseconds wait) {
    process_.waitForFinished(static_cast<int>(wait.count()));
    const bool ended = process_.state() == QProcess::NotRunning;
    readOutput(ended);
    return ended;
}

void ChildProcess::readOutput(bool toTheEnd) {
    constexpr qint64 longestLine = 1000;
    constexpr qsizetype mostLines = 1000;
    while (process_.canReadLine() || process_.bytesAvailable() > (toTheEnd ? 0 : longestLine)) {
        if (const QString line = QString::fromUtf8(process_.readLine(longestLine)).trimmed(); !line.isEmpty()) {
            lines_.append(line);
        }
    }
    lines_.remove(0, std::max<qsizetype>(lines_.size() - mostLines, 0));
}

std::string ChildProcess::endText() const {
    return hasCrashed() ? "crashed" : succeeded() ? "quit" : "quit with status " + std::to_string(process_.exitCode());
}

} // namespace fw
