#include "editor/panels/scene_files/file_menu.h"

#include "editor/model/base/paths.h"
#include "editor/model/files/examples.h"
#include "editor/model/session/play_session.h"
#include "editor/panels/scene_files/autosave.h"
#include "editor/panels/scene_files/disk_watcher.h"
#include "editor/shell/action_marks.h"
#include "editor/shell/dialogs.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/theme.h"
#include "editor/window/main_window.h"

#include <QFileDialog>
#include <QMenu>
#include <QSettings>
#include <QToolBar>

namespace fw {
namespace {

constexpr auto recentKey = "files/recent";
constexpr auto lastSceneKey = "files/lastScene";

QString tr(const char* text) {
    return SceneFiles::tr(text);
}

void chooseAndOpen(Workspace& workspace, const SceneFiles& files) {
    QStringList filters;
    QStringList patterns;
    for (const FileOpener& opener : workspace.openers()) {
        filters.prepend(QString("%1 (%2)").arg(opener.description, opener.patterns.join(' ')));
        patterns.append(opener.patterns);
    }
    patterns.removeDuplicates();
    filters.prepend(tr("All that Framewalk opens (%1)").arg(patterns.join(' ')));
    filters.append(tr("All files (*)"));
    const QString file =
        QFileDialog::getOpenFileName(&workspace.window(), tr("Open"), files.dialogFolder(), filters.join(";;"));
    if (!file.isEmpty()) {
        workspace.openFile(pathOf(file));
    }
}

void addRecentMenu(Workspace& workspace, const SceneFiles& files) {
    QSettings& settings = workspace.settings();
    QMenu* menu = workspace.menu(Menu::File).addMenu(tr("Open &Recent"));
    menu->setObjectName("recentMenu");
    const auto remember = [&settings, &workspace](const std::filesystem::path& path) {
        constexpr int mostRecent = 10;
        QStringList recent = settings.value(recentKey).toStringList();
        recent.prepend(pathText(fullPath(path)));
        recent.removeDuplicates();
        settings.setValue(recentKey, recent.mid(0, mostRecent));
        if (!workspace.document().path().empty()) {
            settings.setValue(lastSceneKey, pathText(workspace.document().path()));
        }
    };
    QObject::connect(&workspace, &Workspace::fileOpened, menu, remember);
    QObject::connect(&files, &SceneFiles::saved, menu, remember);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &settings, &workspace] {
        menu->clear();
        const QStringList recent = settings.value(recentKey).toStringList();
        for (const QString& file : recent) {
            menu->addAction(plainMenuText(QDir::toNativeSeparators(file)), menu,
                            [&workspace, file] { workspace.openFile(pathOf(file)); });
        }
        menu->addSeparator();
        menu->addAction(tr("Clear the List"), menu, [&settings] { settings.remove(recentKey); })
            ->setEnabled(!recent.empty());
    });
}

void openExample(Workspace& workspace, SceneFiles& files, const QString& name) {
    auto folder = unpackExamples(QFileInfo(workspace.settings().fileName()).dir().filePath("examples"));
    if (!folder) {
        workspace.showError(tr("The example could not be opened"), folder.error());
        return;
    }
    files.openCopy(pathOf(QDir(*folder).filePath(name)));
}

void addExamplesMenu(Workspace& workspace, SceneFiles& files) {
    QMenu* menu = workspace.menu(Menu::File).addMenu(tr("&Examples"));
    menu->setToolTipsVisible(true);
    QString group;
    for (const Example& example : builtInExamples()) {
        if (std::exchange(group, example.group) != example.group) {
            menu->addSeparator();
            QAction* heading = menu->addAction(plainMenuText(group));
            heading->setEnabled(false);
            heading->setProperty(headingMark, true);
        }
        QAction* action =
            workspace.addAction(*menu, "example:" + example.file, plainMenuText(example.title), {},
                                [&workspace, &files, file = example.file] { openExample(workspace, files, file); });
        action->setToolTip(plainToolTip(example.description));
    }
}

void revertToDisk(Workspace& workspace, SceneFiles& files) {
    const Question question{.title = tr("Reload from disk"),
                            .text = tr("Reload %1 and lose your unsaved changes?").arg(workspace.document().name()),
                            .answers = {tr("&Reload"), tr("Cancel")},
                            .preferred = 1};
    if (!workspace.document().isModified() || ask(workspace.window(), question) == 0) {
        files.reload();
    }
}

} // namespace

void installFiles(Workspace& workspace) {
    SceneFiles& files = *new SceneFiles(workspace);
    Autosave& autosave = *new Autosave(workspace, files);
    new DiskWatcher(workspace, files);

    const auto add = [&](const char* name, const char* text, const char* keys, std::function<void()> run) {
        return workspace.addAction(Menu::File, name, tr(text), QKeySequence(keys), std::move(run));
    };
    add("new", "&New Scene", "Ctrl+N", [&files] { files.newScene(); })->setIcon(workspace.theme().icon("new"));
    add("newWindow", "New &Window", "", [&workspace] { MainWindow::open(workspace.registry(), workspace.settings()); });
    QAction* open = add("open", "&Open…", "Ctrl+O", [&workspace, &files] { chooseAndOpen(workspace, files); });
    addRecentMenu(workspace, files);
    addExamplesMenu(workspace, files);
    workspace.menu(Menu::File).addSeparator();
    QAction* save = add("save", "&Save", "Ctrl+S", [&files] { files.save(); });
    QAction* saveAs = add("saveAs", "Save &As…", "Ctrl+Shift+S", [&files] { files.saveAs(); });
    QAction* reload = add("reload", "Reload from &Disk", "", [&workspace, &files] { revertToDisk(workspace, files); });
    add("recover", "Recover Unsaved Wor&k…", "", [&workspace, &autosave] {
        if (autosave.hasAbandonedWork()) {
            autosave.offerRecovery();
        } else {
            workspace.showStatus(tr("There is no unsaved work to recover."));
        }
    });
    workspace.menu(Menu::File).addSeparator();

    open->setIcon(workspace.theme().icon("open"));
    save->setIcon(workspace.theme().icon("save"));
    workspace.toolBar().addActions({open, save});
    PlaySession& session = workspace.session();
    QObject::connect(&session, &PlaySession::modeChanged, save, [save, saveAs, &session] {
        save->setEnabled(session.mode() != PlaySession::Mode::Trace); // A trace has no scene.
        saveAs->setEnabled(save->isEnabled());
    });
    reload->setEnabled(false);
    SceneDocument& document = workspace.document();
    QObject::connect(&document, &SceneDocument::fileStateChanged, reload,
                     [reload, &document] { reload->setEnabled(!document.path().empty()); });
}

void openFirstScene(Workspace& workspace, const std::filesystem::path& file) {
    if (workspace.window().findChild<Autosave*>()->offerRecovery()) {
        if (!file.empty() && fullPath(file) != workspace.document().path()) {
            MainWindow::open(workspace.registry(), workspace.settings()).workspace().openFile(file);
        }
        return;
    }
    const QString last = workspace.settings().value(lastSceneKey).toString();
    if (!file.empty() || QFileInfo(last).isFile()) {
        workspace.openFile(file.empty() ? pathOf(last) : file);
    } else {
        openExample(workspace, *workspace.window().findChild<SceneFiles*>(), builtInExamples().front().file);
    }
}

} // namespace fw
