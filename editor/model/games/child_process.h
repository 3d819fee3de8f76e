#pragma once

#include <framewalk/result.h>

#include <QProcess>
#include <chrono>

namespace fw {

struct CommandLine {
    QString program;
    QStringList arguments;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QString folder{}; ///< In which it runs.
};

/// Another program, for a thread that has no event loop. All that it starts is killed with it.
class ChildProcess {
public:
    ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    [[nodiscard]] Result<void> start(const CommandLine& command);
    /// Waits that long at most. Call it often: the program stands still once its output is not read.
    bool hasEnded(std::chrono::milliseconds wait = {});
    /// The whole lines that it has printed since the last call, on either stream. Only the latest are kept.
    [[nodiscard]] QStringList takeLines() { return std::exchange(lines_, {}); }

    // Once it has ended.

    [[nodiscard]] bool hasCrashed() const { return process_.exitStatus() == QProcess::CrashExit; }
    [[nodiscard]] bool succeeded() const { return !hasCrashed() && process_.exitCode() == 0; }
    [[nodiscard]] std::string endText() const; ///< `crashed`, `quit`, `quit with status 3`

private:
    void readOutput(bool toTheEnd);

    QProcess process_;
    qint64 group_ = 0;
    QStringList lines_;
};

} // namespace fw
