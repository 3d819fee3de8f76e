#include "tests/app/program.h"

#include "core/base/text.h"

#include <QProcess>

namespace fw::test {

std::filesystem::path programPath() {
    return pathFromUtf8(FRAMEWALK_PROGRAM);
}

Outcome runProcess(const std::filesystem::path& program, const std::vector<std::string>& arguments,
                   const std::filesystem::path& folder) {
    QStringList words;
    for (const std::string& argument : arguments) {
        words += QString::fromStdString(argument);
    }
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    environment.remove("WAYLAND_DISPLAY");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QString::fromStdString(pathToUtf8(folder)));
    process.start(QString::fromStdString(pathToUtf8(program)), words);
    process.closeWriteChannel();
    constexpr int patienceMilliseconds = 120'000;
    const bool ended = process.waitForFinished(patienceMilliseconds) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

Outcome runProgram(const std::vector<std::string>& arguments, const std::filesystem::path& folder) {
    return runProcess(programPath(), arguments, folder);
}

} // namespace fw::test
