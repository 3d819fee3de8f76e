#include "editor/model/games/godot_launch.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "editor/model/base/qt_text.h"

#include <QDirIterator>
#include <QStandardPaths>

namespace fw {
namespace {

using namespace std::chrono_literals;

constexpr int gameFrameRate = 60;
constexpr auto headlessGodot = "godot3-server";

/// Links become copies, or the game could write through them. `above` has the real folders that lead here.
void copyGameFolder(const std::filesystem::path& from, const std::filesystem::path& to,
                    std::vector<std::filesystem::path>& above, const Preparation& work) {
    namespace fs = std::filesystem;
    fs::create_directories(to);
    above.push_back(realPath(from));
    for (const fs::directory_entry& entry :
         fs::directory_iterator(from, fs::directory_options::skip_permission_denied)) {
        const fs::path copy = to / entry.path().filename();
        std::error_code brokenLink;
        if (work.isCancelled()) {
            break;
        }
        if (entry.is_regular_file(brokenLink)) {
            fs::copy_file(entry, copy);
            fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
            fs::last_write_time(copy, entry.last_write_time());
        } else if (entry.is_directory(brokenLink) && entry.path().filename() != ".git") {
            const fs::path real = realPath(entry);
            const bool leadsBack = std::ranges::any_of(above, [&](const fs::path& it) { return liesWithin(it, real); });
            if (!leadsBack && real != realPath(pathOf(work.workFolder))) {
                copyGameFolder(entry, copy, above, work);
            }
        }
    }
    above.pop_back();
}

Result<void> copyGameAndAdapter(const GodotProject& project, const Preparation& work) {
    const QDir to(work.workFolder);
    try {
        std::vector<std::filesystem::path> above;
        copyGameFolder(project.folder, pathOf(to.filePath("game")), above, work);
    } catch (const std::filesystem::filesystem_error& error) {
        return failure("cannot be copied: " + error.code().message(), pathToUtf8(error.path1()));
    }
    const QDir adapter(":/godot");
    for (QDirIterator files(adapter.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString copy = to.filePath("adapter/" + adapter.relativeFilePath(files.next()));
        if (!to.mkpath(QFileInfo(copy).path()) || !QFile::copy(files.filePath(), copy) ||
            !QFile::setPermissions(copy, QFile::ReadOwner | QFile::WriteOwner)) {
            return failure("cannot be written", copy.toStdString());
        }
    }
    return {};
}

Result<void> checkGodotVersion(const CommandLine& command, const Preparation& work) {
    ChildProcess engine;
    if (auto started = engine.start(command); !started) {
        return started;
    }
    for (int tries = 0; tries < 200 && !work.isCancelled() && !engine.hasEnded(50ms); ++tries) {
        // Another program may never answer.
    }
    const QStringList versions = engine.takeLines().filter(QRegularExpression(R"(^\d+\.\d+\.)"));
    if (versions.empty() || !versions.front().startsWith("3.")) {
        return failure(versions.empty()
                           ? "this is not Godot: it does not answer to --version as Godot does"
                           : "this is Godot " + versions.front().toStdString() + ", and only Godot 3 is supported",
                       command.program.toStdString());
    }
    return {};
}

/// `prepare.gd` tells how far it is in lines of its own.
Result<void> runPrepareScript(const CommandLine& command, const Preparation& work) {
    const QString mark = "framewalk: ";
    const QString errorMark = mark + "error: ";
    ChildProcess script;
    if (auto started = script.start(command); !started) {
        return started;
    }
    QString last;
    for (bool ended = false; !ended && !work.isCancelled();) {
        ended = script.hasEnded(50ms);
        for (const QString& line : script.takeLines()) {
            if (line == mark + "ready") {
                return {};
            }
            if (line.startsWith(errorMark)) {
                return failure(line.mid(errorMark.size()).toStdString());
            }
            if (line.startsWith(mark)) {
                work.showStatus(capitalized(line.mid(mark.size())));
            }
            last = line;
        }
    }
    return failure("Godot " + script.endText() + " while it prepared a copy of the game" +
                   (last.isEmpty() ? "" : ", after printing " + inQuotes(last.toStdString())));
}

Result<CommandLine> prepareGodotGame(const GodotProject& project, const QString& engine, const QString& preparer,
                                     GameWindow window, const Preparation& work) {
    const QDir folder(work.workFolder);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString kind : {"DATA", "CONFIG", "CACHE"}) { // `user://` is in the first.
        folder.mkpath(kind.toLower());
        environment.insert("XDG_" + kind + "_HOME", folder.filePath(kind.toLower()));
    }
    if (const auto checked = checkGodotVersion({engine, {"--version"}, environment, folder.path()}, work); !checked) {
        return checked.error();
    }
    work.showStatus(QObject::tr("Copying the project"));
    if (const auto copied = copyGameAndAdapter(project, work); !copied) {
        return copied.error();
    }
    CommandLine prepare{preparer,
                        {"--no-window", "--path", folder.filePath("adapter"), "-s", "prepare.gd"},
                        environment,
                        folder.path()};
    prepare.environment.insert("FRAMEWALK_GAME", folder.filePath("game"));
    prepare.environment.insert("FRAMEWALK_SAVES",
                               QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation));
    if (const auto prepared = runPrepareScript(prepare, work); !prepared) {
        return prepared.error();
    }
    // With a fixed length, a frame after a pause is like any other.
    QStringList arguments{"--path", folder.filePath("game"), "--fixed-fps", QString::number(gameFrameRate)};
    if (window == GameWindow::None) {
        arguments << "--no-window"
                  << "--audio-driver"
                  << "Dummy";
    }
    return CommandLine{engine, arguments, environment, folder.filePath("game")};
}

} // namespace

Result<GameLaunch> godotLaunch(const GodotProject& project, const QString& engine, GameWindow window) {
    const QString usual = window == GameWindow::Shown ? "godot3" : headlessGodot;
    const QString wanted = engine.isEmpty() ? usual : engine;
    const QString found =
        QStandardPaths::findExecutable(wanted.contains('/') ? QFileInfo(wanted).absoluteFilePath() : wanted);
    if (found.isEmpty()) {
        return failure(engine.isEmpty()
                           ? "Godot 3 was not found: install the package " + usual.toStdString()
                           : "there is no program " + inQuotes(engine.toStdString()) + " to use as Godot 3");
    }
    const QString headless = engine.isEmpty() ? QStandardPaths::findExecutable(headlessGodot) : QString();
    const QString preparer = headless.isEmpty() ? found : headless;
    GameLaunch launch{project.folder, [=](const Preparation& work) {
                          return prepareGodotGame(project, found, preparer, window, work);
                      }};
    if (window == GameWindow::Shown) {
        launch.frameLength = std::chrono::nanoseconds(1s) / gameFrameRate;
    }
    return launch;
}

} // namespace fw
