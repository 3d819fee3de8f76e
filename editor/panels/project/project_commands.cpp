#include "editor/panels/project/project_commands.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scene_tabs.h"
#include "editor/model/project/git_setup.h"
#include "editor/model/project/open_project.h"
#include "editor/model/session/play_session.h"
#include "editor/panels/project/new_project_dialog.h"
#include "editor/shell/commands.h"
#include "editor/shell/dialogs.h"
#include "editor/shell/docks.h"
#include "editor/shell/file_openers.h"
#include "editor/shell/notices.h"
#include "editor/shell/unsaved_work.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QSettings>

namespace fw {
namespace {

constexpr auto projectsFolderKey = "project/place";

QString projectsFolder(const ProjectContext& context) {
    const QString last = context.settings.value(projectsFolderKey).toString();
    return QFileInfo(last).isDir() ? last : QDir::homePath();
}

bool openStartScene(const ProjectContext& context, const std::filesystem::path& project) {
    const auto start = sceneFileOf(project);
    if (!start) {
        context.notices.showNotice(
            QObject::tr("%1. Right-click a scene in the Project panel to make it the start scene.")
                .arg(toQString(start.error().text())));
        return false;
    }
    // The start scene may be a stranger's word for anything, even for the project's own file.
    return !isProject(*start) && context.openers.open(*start);
}

bool openProject(const ProjectContext& context, const std::filesystem::path& path) {
    const bool isFolder = QFileInfo(pathText(path)).isDir();
    const auto folder = findProjectFolder(isFolder ? path : fullPath(path).parent_path());
    const auto loaded = folder ? loadProject(*folder) : failure("this folder has no framewalk.json", pathToUtf8(path));
    if (!folder || !loaded) {
        showError(context.window, QObject::tr("The project could not be opened"), loaded.error());
        return false;
    }
    if (openStartScene(context, *folder) && !loaded->warnings.empty()) {
        context.notices.showNotice(toQString(loaded->warnings.front().text()));
    }
    context.project.show(*folder);
    context.docks.show("project");
    return true;
}

Result<void> setUpGit(const ProjectContext& context, const std::filesystem::path& folder) {
    Result<void> done;
    runWithProgress(
        context.window, QObject::tr("Setting up git…"),
        [&, program = QCoreApplication::applicationFilePath()] { done = setUpGitMerging(folder, program); });
    return done;
}

void newProject(const ProjectContext& context) {
    const auto wish = askForNewProject(context.window, projectsFolder(context));
    if (!wish) {
        return;
    }
    if (const auto made = createProject(wish->folder, wish->name, wish->kind); !made) {
        showError(context.window, QObject::tr("The project was not made"), made.error());
        return;
    }
    context.settings.setValue(projectsFolderKey, pathText(wish->folder.parent_path()));
    const auto git = wish->git ? setUpGit(context, wish->folder) : Result<void>();
    context.openers.open(wish->folder / projectFileName);
    if (!git) {
        context.notices.showNotice(
            QObject::tr("The project is ready, but without git: %1. File > Set Up Git Merging tries again.")
                .arg(toQString(git.error().text())));
    }
}

void setUpMerging(const ProjectContext& context) {
    const std::filesystem::path folder = context.project.folder();
    const Question question{.title = QObject::tr("Set Up Git Merging"),
                            .text = QObject::tr("%1 is in no git repository. Make one there?").arg(pathText(folder)),
                            .answers = {QObject::tr("&Make a Repository"), QObject::tr("Cancel")}};
    if (!isInGitRepository(folder) && ask(context.window, question) != 0) {
        return;
    }
    if (const auto done = setUpGit(context, folder); !done) {
        showError(context.window, QObject::tr("Merging was not set up"), done.error());
        return;
    }
    context.notices.showStatus(QObject::tr("git now merges this project's scenes and prefabs with Framewalk."));
}

void returnAfterTheRun(const ProjectContext& context, TabId edited) {
    auto* run = new QObject(&context.window);
    const auto goBack = [context, run, edited, playing = context.document.tab()] {
        if (context.session.isActive() && context.document.tab() == playing) {
            return;
        }
        run->deleteLater();
        if (context.document.tab() == playing && QApplication::activeModalWidget() == nullptr &&
            !context.commands.find("keepLiveEdits")->isEnabled() && context.unsavedWork.mayLeaveTab()) {
            context.tabs.show(edited);
        }
    };
    // Problems lists a run's errors only in the tab that played it.
    QObject::connect(&context.session, &PlaySession::errorHit, run, &QObject::deleteLater);
    // Queued, since a replay stops the run too, and so does going to another tab.
    QObject::connect(&context.session, &PlaySession::modeChanged, run, goBack, Qt::QueuedConnection);
}

void playProject(const ProjectContext& context) {
    const TabId edited = context.document.tab();
    if (!openStartScene(context, std::filesystem::path(context.project.folder()))) {
        return;
    }
    context.session.stop();
    context.session.play();
    if (context.session.isActive() && edited != context.document.tab()) {
        returnAfterTheRun(context, edited);
    }
    // The game is shown as its player would see it, for as long as it runs.
    QAction* cameras = context.commands.find("gameCameras");
    if (context.session.isActive() && !cameras->isChecked()) {
        cameras->trigger();
        auto* run = new QObject(cameras);
        QObject::connect(&context.session, &PlaySession::modeChanged, run, [run, cameras, &session = context.session] {
            if (!session.isActive()) {
                cameras->setChecked(false);
                delete run;
            }
        });
    }
}

/// Moves an action from its menu's end to follow the one of that name.
void moveActionAfter(QMenu& menu, QAction* action, const QString& name) {
    const QList<QAction*> actions = menu.actions();
    const auto found = std::ranges::find(actions, name, &QAction::objectName);
    if (found != actions.end() && *std::next(found) != action) {
        menu.insertAction(*std::next(found), action);
    }
}

} // namespace

void installProjectCommands(const ProjectContext& context) {
    context.openers.add(
        {.description = QObject::tr("Framewalk projects"),
         .patterns = {toQString(projectFileName)},
         .accepts =
             [](const std::filesystem::path& path) { return isProject(path) || QFileInfo(pathText(path)).isDir(); },
         .open = [context](const std::filesystem::path& path) { return openProject(context, path); }});

    Commands& commands = context.commands;
    QMenu& file = commands.menu(Menu::File);
    moveActionAfter(
        file, commands.add(file, {"newProject", QObject::tr("New &Project…")}, [context] { newProject(context); }),
        "new");
    const auto chooseProject = [context] {
        const QString folder =
            QFileDialog::getExistingDirectory(&context.window, QObject::tr("Open Project"), projectsFolder(context));
        if (!folder.isEmpty()) {
            context.openers.open(pathOf(folder));
        }
    };
    moveActionAfter(file, commands.add(file, {"openProject", QObject::tr("Open Pro&ject…")}, chooseProject), "open");
    QAction* merging =
        commands.add(file, {"setUpMerging", QObject::tr("Set Up &Git Merging")}, [context] { setUpMerging(context); });
    file.addSeparator();
    QAction* play =
        commands.add(Menu::Play, {"playProject", QObject::tr("Play Pro&ject"), Qt::CTRL | Qt::Key_F5, "game"},
                     [context] { playProject(context); });
    play->setToolTip(QObject::tr("Play from the project's start scene"));

    const auto enable = [&project = context.project, merging, play] {
        merging->setEnabled(project.hasProjectFile());
        play->setEnabled(project.hasProjectFile());
    };
    QObject::connect(&context.project, &OpenProject::projectChanged, play, enable);
    enable();
}

} // namespace fw
