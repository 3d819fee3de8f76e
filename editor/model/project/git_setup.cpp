#include "editor/model/project/git_setup.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "editor/model/base/qt_text.h"

#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>

namespace fw {
namespace {

Result<void> runGit(const std::filesystem::path& folder, const QStringList& arguments) {
    const QString program = QStandardPaths::findExecutable("git");
    if (program.isEmpty()) {
        return failure("git is not installed");
    }
    // These are set if the editor was started from one of git's hooks, and name another repository.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_CONFIG"}) {
        environment.remove(name);
    }
    QProcess git;
    git.setProcessEnvironment(environment);
    git.setWorkingDirectory(pathText(folder));
    git.start(program, arguments, QIODevice::ReadOnly);
    if (!git.waitForFinished() || git.exitStatus() != QProcess::NormalExit) {
        return failure("git did not finish: " + git.errorString().toStdString());
    }
    return git.exitCode() == 0 ? Result<void>()
                               : failure("git says: " + git.readAllStandardError().trimmed().toStdString());
}

Result<void> addGitAttributes(const std::filesystem::path& path) {
    const QByteArray line = "*.json merge=framewalk";
    const QFileInfo info(pathText(path));
    if (info.isSymLink() || (info.exists() && !info.isFile())) {
        return failure("this is not a plain file, so git would not read it", pathToUtf8(path));
    }
    QFile file(info.filePath());
    const QByteArray before = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    file.close();
    if (std::ranges::any_of(before.split('\n'), [&](const QByteArray& has) { return has.simplified() == line; })) {
        return {};
    }
    const QByteArray lineEnd = before.contains("\r\n") ? "\r\n" : "\n";
    const QByteArray added = (before.isEmpty() || before.endsWith('\n') ? QByteArray() : lineEnd) + line + lineEnd;
    if (!file.open(QIODevice::Append) || file.write(added) < 0 || !file.flush()) {
        return failure(file.errorString().toStdString(), pathToUtf8(path));
    }
    return {};
}

} // namespace

bool isInGitRepository(const std::filesystem::path& folder) {
    // Not asked of git, which also denies a repository that belongs to another user.
    for (std::filesystem::path above = realPath(folder);; above = above.parent_path()) {
        if (QFileInfo(pathText(above / ".git")).isFile() || QFileInfo::exists(pathText(above / ".git" / "HEAD"))) {
            return true;
        }
        if (!above.has_relative_path()) {
            return false;
        }
    }
}

Result<void> setUpGitMerging(const std::filesystem::path& folder, const QString& program) {
    // git fills in what follows each `%`, and then hands the line to a shell.
    const QString quoted = '\'' + QString(program).replace("'", R"('\'')").replace("%", "%%") + '\'';
    // If a driver cannot run, git reports a conflict but leaves only our side in the file, and theirs is easily lost.
    const QString driver =
        "if [ -x " + quoted + " ]; then " + quoted + " merge %O %A %B -o %A; else git merge-file %A %O %B; fi";
    Result<void> done = addGitAttributes(folder / ".gitattributes");
    if (done && !isInGitRepository(folder)) {
        done = runGit(folder, {"init", "--quiet"});
    }
    if (done) {
        done = runGit(folder, {"config", "--local", "merge.framewalk.name", "Framewalk scenes and prefabs"});
    }
    return done ? runGit(folder, {"config", "--local", "merge.framewalk.driver", driver}) : done;
}

} // namespace fw
