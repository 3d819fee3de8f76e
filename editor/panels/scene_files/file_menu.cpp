#include "editor/panels/scene_files/file_menu.h"

#include "core/base/real_path.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/files/examples.h"
#include "editor/panels/scene_files/autosave.h"
#include "editor/panels/scene_files/scene_tab_bar.h"
#include "editor/panels/scene_files/tab_commands.h"
#include "editor/shell/dialogs.h"
#include "editor/widgets/plain_text.h"
#include "serialization/project/project_file.h"

#include <QFileDialog>
#include <QMenu>
#include <QSettings>
#include <QToolBar>

namespace fw {
namespace {

constexpr auto recentKey = "files/recent";

QString tr(const char* text) {
    return SceneFiles::tr(text);
}

void chooseAndOpen(const SceneFilesContext& context, const SceneFiles& files) {
    QStringList filters;
    QStringList patterns;
    for (const FileOpener& opener : context.openers.all()) {
        filters.prepend(QString("%1 (%2)").arg(opener.description, opener.patterns.join(' ')));
        patterns.append(opener.patterns);
    }
    patterns.removeDuplicates();
    filters.prepend(tr("All that Framewalk opens (%1)").arg(patterns.join(' ')));
    filters.append(tr("All files (*)"));
    const QString file =
        QFileDialog::getOpenFileName(&context.window, tr("Open"), files.dialogFolder(), filters.join(";;"));
    if (!file.isEmpty()) {
        context.openers.open(pathOf(file));
    }
}

void addRecentMenu(const SceneFilesContext& context, const SceneFiles& files) {
    QSettings& settings = context.settings;
    QMenu* menu = context.commands.menu(Menu::File).addMenu(tr("Open &Recent"));
    menu->setObjectName("recentMenu");
    const auto remember = [&settings](const std::filesystem::path& path) {
        constexpr int mostRecent = 10;
        QStringList recent = settings.value(recentKey).toStringList();
        recent.prepend(pathText(fullPath(path)));
        recent.removeDuplicates();
        settings.setValue(recentKey, recent.mid(0, mostRecent));
    };
    QObject::connect(&context.openers, &FileOpeners::opened, menu, remember);
    QObject::connect(&files, &SceneFiles::saved, menu, remember);
    QObject::connect(&context.project, &OpenProject::filesMoved, menu, [&settings](const FileMoves& moves) {
        QStringList recent = settings.value(recentKey).toStringList();
        for (QString& file : recent) {
            file = pathText(moves.after(pathOf(file)));
        }
        settings.setValue(recentKey, recent);
    });
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &settings, context] {
        menu->clear();
        const QStringList recent = settings.value(recentKey).toStringList();
        for (const QString& file : recent) {
            menu->addAction(plainMenuText(QDir::toNativeSeparators(file)), menu,
                            [context, file] { context.openers.open(pathOf(file)); });
        }
        menu->addSeparator();
        menu->addAction(tr("Clear the List"), menu, [&settings] { settings.remove(recentKey); })
            ->setEnabled(!recent.empty());
    });
}

void openExample(const SceneFilesContext& context, SceneFiles& files, const QString& name) {
    auto folder = unpackExamples(QFileInfo(context.settings.fileName()).dir().filePath("examples"));
    if (!folder) {
        showError(context.window, tr("The example could not be opened"), folder.error());
        return;
    }
    files.openCopy(pathOf(QDir(*folder).filePath(name)));
}

void addExamplesMenu(const SceneFilesContext& context, SceneFiles& files) {
    QMenu* menu = context.commands.menu(Menu::File).addMenu(tr("&Examples"));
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
            context.commands.add(*menu, {"example:" + example.file, plainMenuText(example.title)},
                                 [context, &files, file = example.file] { openExample(context, files, file); });
        action->setToolTip(plainToolTip(example.description));
    }
}

void revertToDisk(const SceneFilesContext& context, SceneFiles& files) {
    const Question question{.title = tr("Reload from disk"),
                            .text = tr("Reload %1 and lose your unsaved changes?").arg(context.document.name()),
                            .answers = {tr("&Reload"), tr("Cancel")},
                            .preferred = 1};
    if (!context.document.isModified() || ask(context.window, question) == 0) {
        files.reload(context.document);
    }
}

/// Owns the two, so that the last autosave still finds the baselines.
struct SceneFilesOwner final : QObject {
    explicit SceneFilesOwner(const SceneFilesContext& context)
        : QObject(&context.window), files(context, *this), autosave(context, files, *this) {}

    SceneFiles files;
    Autosave autosave;
};

} // namespace

void installSceneFiles(const SceneFilesContext& context) {
    auto* owner = new SceneFilesOwner(context);
    SceneFiles& files = owner->files;
    Autosave& autosave = owner->autosave;
    SceneDocument& document = context.document;
    watchDisk(context, files);
    followMovedFiles(context, files);
    installSceneTabBar(context, files);

    const auto add = [&](const MenuCommand& command, const std::function<void()>& run) {
        return context.commands.add(Menu::File, command, run);
    };
    add({"new", tr("&New Scene"), Qt::CTRL | Qt::Key_N, "new"}, [&files] { files.newScene(); });
    add({"newWindow", tr("New &Window")}, context.openWindow);
    QAction* open =
        add({"open", tr("&Open…"), Qt::CTRL | Qt::Key_O, "open"}, [context, &files] { chooseAndOpen(context, files); });
    addRecentMenu(context, files);
    addExamplesMenu(context, files);
    context.commands.menu(Menu::File).addSeparator();
    QAction* save =
        add({"save", tr("&Save"), Qt::CTRL | Qt::Key_S, "save"}, [&files, &document] { files.save(document); });
    QAction* saveAs = add({"saveAs", tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                          [&files, &document] { files.saveAs(document); });
    add({"saveAll", tr("Save All"), Qt::CTRL | Qt::ALT | Qt::Key_S}, [&files] { files.saveAll(); });
    QAction* reload = add({"reload", tr("Reload from &Disk")}, [context, &files] { revertToDisk(context, files); });
    add({"recover", tr("Recover Unsaved Wor&k…")}, [context, &autosave] {
        if (autosave.hasAbandonedWork()) {
            autosave.offerRecovery();
        } else {
            context.notices.showStatus(tr("There is no unsaved work to recover."));
        }
    });
    context.commands.menu(Menu::File).addSeparator();
    installTabCommands(context, files);

    context.commands.toolBar().addActions({open, save});
    requireScene(save, context.session);
    requireScene(saveAs, context.session);
    reload->setEnabled(false);
    QObject::connect(&document, &SceneDocument::fileStateChanged, reload,
                     [reload, &document] { reload->setEnabled(!document.path().empty()); });
}

bool openFirstScene(const SceneFilesContext& context, const std::filesystem::path& file) {
    SceneFiles& files = *context.window.findChild<SceneFiles*>();
    RememberedTabs remembered = rememberedTabs(context.settings);
    if (!file.empty()) {
        const auto named = realPath(file);
        const auto project = named.filename() == projectFileName ? named.parent_path() : named;
        remembered.files.removeIf(
            [&](const QString& tab) { return !isProject(file) || !liesWithin(pathOf(tab), project); });
    }
    const bool recovered = context.window.findChild<Autosave*>()->offerRecovery();
    const TabId latest = context.document.tab();
    reopenTabs(remembered, context.tabs, files);
    if (!file.empty()) {
        return context.openers.open(file);
    }
    if (recovered) {
        context.tabs.show(latest);
    } else if (context.document.path().empty()) {
        openExample(context, files, builtInExamples().front().file);
    }
    return true;
}

} // namespace fw
