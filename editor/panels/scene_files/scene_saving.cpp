// The part of SceneFiles that saves.

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/files/conflict_markers.h"
#include "editor/model/files/run_project.h"
#include "editor/panels/scene_files/scene_files.h"
#include "editor/panels/scene_files/tab_titles.h"
#include "editor/shell/dialogs.h"
#include "serialization/output/output_check.h"
#include "serialization/scene/prefab_file.h"

#include <framewalk/scene_file.h>

#include <QFileDialog>
#include <QScopedValueRollback>

namespace fw {
namespace {

/// Gives each path of a scene in `from` for the same scene in `to`.
FilePathRewrite pathChangeOf(std::filesystem::path from, std::filesystem::path to, const FileCopies& copies) {
    return [from = std::move(from), to = std::move(to), &copies](std::string& path) {
        if (const auto copy = copies.newPaths.find(path); copy != copies.newPaths.end()) {
            path = copy->second;
        } else {
            rebaseScenePath(path, from, to);
        }
    };
}

void showMovedFiles(Notices& notices, const FileCopies& copies) {
    QStringList lines;
    for (const std::string& path : copies.movedFromScripts) {
        lines << SceneFiles::tr("%1 is now %2").arg(toQString(path), toQString(copies.newPaths.at(path)));
    }
    if (!lines.empty()) {
        notices.showNotice(SceneFiles::tr("Some files could not keep their paths. Change any script that names one."),
                           lines.join('\n'));
    }
}

enum class Conflict : std::uint8_t { Overwrite, KeepBoth, Cancel };

Conflict askAboutConflict(QWidget& window, const QStringList& changed, bool ownFileChanged) {
    Question question{
        .title = SceneFiles::tr("Changed on disk"),
        .text = SceneFiles::tr("%1 was changed by another program or tab after you opened it. Saving will overwrite "
                               "that change.\n\n%2")
                    .arg(changed.join(", "), ownFileChanged
                                                 ? SceneFiles::tr("To keep both, cancel and use Save As.")
                                                 : SceneFiles::tr("Keep Both leaves that file alone, and keeps your "
                                                                  "version of the prefab in the scene.")),
        .answers = {SceneFiles::tr("&Overwrite"), SceneFiles::tr("Cancel")},
        .preferred = 1};
    if (std::ranges::any_of(changed,
                            [](const QString& file) { return !readConflicts(pathOf(file)).conflicts.empty(); })) {
        question.text += SceneFiles::tr("\n\nThe change is a git merge with a conflict. Overwriting drops all that the "
                                        "merge brought. File > Reload from Disk lets you choose a side.");
    }
    if (!ownFileChanged) {
        question.answers.insert(1, SceneFiles::tr("&Keep Both"));
    }
    const int answer = ask(window, question);
    return answer == question.answers.size() - 1 ? Conflict::Cancel : static_cast<Conflict>(answer);
}

} // namespace

bool SceneFiles::offerToSave(SceneDocument& document) {
    if (!document.isModified()) {
        return true;
    }
    const QString title = tabTitles(tabs_).at(tabs_.indexOf(document.tab()));
    const int answer = ask(context_.window, {.title = tr("Unsaved changes"),
                                             .text = tr("Save your changes to %1?").arg(title),
                                             .answers = {tr("&Save"), tr("&Don't Save"), tr("Cancel")}});
    return answer == 0 ? save(document) : answer == 1;
}

bool SceneFiles::save(SceneDocument& document) {
    return document.path().empty() ? saveAs(document) : saveTo(document, document.path());
}

bool SceneFiles::saveAll() {
    context_.unsavedWork.commitTyping();
    emit context_.unsavedWork.aboutToSave();
    bool allSaved = true;
    for (const TabId tab : tabs_.ids()) {
        if (SceneDocument* document = tabs_.find(tab); document != nullptr && document->isModified()) {
            allSaved = save(*document) && allSaved;
        }
    }
    if (allSaved) {
        context_.notices.showStatus(tr("All tabs are saved."));
    }
    return allSaved;
}

QString SceneFiles::folderToSaveIn(const SceneDocument& document) const {
    const OpenProject& project = context_.project;
    if (!document.path().empty() || !project.hasProjectFile()) {
        return document.path().empty() ? dialogFolder() : pathText(document.path().parent_path());
    }
    const auto start = project.settings() ? pathFromUtf8(project.settings()->start) : std::filesystem::path();
    for (const auto& folder : {project.folder() / "scenes", project.folder() / start.parent_path()}) {
        if (QFileInfo(pathText(folder)).isDir()) {
            return pathText(folder);
        }
    }
    return pathText(project.folder());
}

bool SceneFiles::saveAsProject(SceneDocument& document) {
    QFileDialog dialog(&context_.window, tr("Name a new folder for the project"), QDir::homePath());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOptions(QFileDialog::ShowDirsOnly | QFileDialog::DontConfirmOverwrite);
    dialog.selectFile(document.name());
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    const auto file = startProjectOfRun(document.header(), fullPath(pathOf(dialog.selectedFiles().front())));
    if (!file) {
        showError(context_.window, tr("The project was not made"), file.error());
    }
    return file && saveTo(document, *file);
}

bool SceneFiles::saveAs(SceneDocument& document) {
    context_.unsavedWork.commitTyping();
    if (!document.header().sandbox.empty() && needsItsProject(document.snapshot())) {
        const int answer = ask(
            context_.window, {.title = tr("Save %1").arg(document.name()),
                              .text = tr("This run holds modules or other scenes of its project. Saved by itself, the "
                                         "scene may not find them with require and loadScene."),
                              .answers = {tr("Save as a New &Project…"), tr("Save Only the &Scene…"), tr("Cancel")}});
        if (answer != 1) {
            return answer == 0 && saveAsProject(document);
        }
    }
    const bool isPrefab = !document.homeScope().empty();
    QFileDialog dialog(&context_.window, tr("Save %1 as").arg(document.name()), folderToSaveIn(document),
                       isPrefab ? tr("Framewalk prefabs (*.json)") : tr("Framewalk scenes (*.json)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(isPrefab ? prefabFileEnding : sceneFileEnding);
    dialog.selectFile(document.path().empty() ? document.name() + sceneFileEnding : document.name());
    return dialog.exec() == QDialog::Accepted && saveTo(document, pathOf(dialog.selectedFiles().front()));
}

void SceneFiles::keepPrefabsInScene(SceneDocument& document, const QStringList& files) {
    std::vector<Prefab> prefabs = document.prefabs();
    QStringList names;
    for (Prefab& prefab : prefabs) {
        if (files.contains(prefabFileOf(prefab, document.header()))) {
            names << toQString(prefab.name);
            prefab.file = prefab.broughtBy = {};
        }
    }
    if (!names.empty()) {
        document.setPrefabs(tr("Keep prefabs in the scene"), std::move(prefabs));
        context_.notices.showNotice(
            tr("%1 is now kept in this scene. Its file, which was changed elsewhere, is left alone.")
                .arg(names.join(", ")),
            files.join('\n'));
    }
}

bool SceneFiles::mayOverwrite(SceneDocument& document, const std::filesystem::path& path) {
    // Only the files that this save will write matter.
    const Baseline& baseline = baselines_[document.tab()];
    const SceneFolder folder(document.header());
    QStringList files{pathText(path)};
    QStringList gone;
    for (const Prefab& prefab : document.prefabs()) {
        const QString file = prefabFileOf(prefab, document.header());
        if (file.isEmpty() || file == pathText(document.path())) {
            continue;
        }
        if (baseline.isEdited(prefab)) {
            files << file;
        } else if (!prefab.file.path.empty() && !folder.isRegularFile(prefab.file) && !folder.holds(prefab.file)) {
            gone << file;
        }
    }
    files.removeIf([&](const QString& file) { return !baseline.files.contains(file); });

    DiskState now;
    runWithProgress(context_.window, tr("Saving %1…").arg(pathText(path.filename())),
                    [&] { now = readDiskState(files); });
    const QStringList changed = rewrittenFiles(baseline.files, now);
    const bool ownFileChanged = changed.contains(pathText(path));
    // Save As is the way to keep both, so it does not ask again.
    const Conflict answer = changed.empty() || (path != document.path() && !ownFileChanged)
                                ? Conflict::KeepBoth
                                : askAboutConflict(context_.window, changed, ownFileChanged);
    if (answer != Conflict::Cancel) {
        keepPrefabsInScene(document, answer == Conflict::KeepBoth ? changed + gone : gone);
    }
    return answer != Conflict::Cancel;
}

Result<void> SceneFiles::checkTarget(const SceneDocument& document, const std::filesystem::path& file) const {
    const SceneDocument* holder = tabs_.find(file);
    if (holder == &document || file == document.path()) {
        return {};
    }
    if (holder != nullptr && (holder->isModified() || holder == &context_.document)) {
        return failure("it is open in another tab; close that tab first, or choose another name", pathToUtf8(file));
    }
    // A prefab's save refuses a file of another kind by itself.
    const InputFiles inputs = inputFilesOf(document.header());
    return document.homeScope().empty() ? checkOutput(file, OutputKind::Scene, inputs) : checkNotAnInput(file, inputs);
}

bool SceneFiles::saveTo(SceneDocument& document, const std::filesystem::path& path) {
    const bool isPrefab = !document.homeScope().empty();
    const auto file = isPrefab ? realPath(path) : fullPath(path);
    {
        const QScopedValueRollback saving(saving_, true);
        context_.unsavedWork.commitTyping();
        emit context_.unsavedWork.aboutToSave();
        auto result = checkTarget(document, file);
        if (result && !mayOverwrite(document, file)) {
            return false;
        }
        const SceneDocument* replaced = file != document.path() ? tabs_.find(file) : nullptr;
        result = result ? write(document, file) : result;
        if (!result) {
            showError(context_.window, tr("%1 was not saved").arg(document.name()), result.error());
            return false;
        }
        if (replaced != nullptr && replaced != &document) {
            tabs_.close(replaced->tab());
        }
    }
    context_.notices.showStatus(tr("Saved %1.").arg(pathText(file)));
    emit saved(file);
    return true;
}

Result<void> SceneFiles::write(SceneDocument& document, const std::filesystem::path& file) {
    Scene scene = document.snapshot();
    const auto to = realPath(file).parent_path();
    if (std::error_code ignored; file == document.path()) {
        std::filesystem::create_directories(to, ignored); // It may have been deleted, or be another git branch's.
    }
    const std::string home = document.homeScope();
    // A scene that was opened in the unpacked folder, and is saved there, needs no copies of its files.
    const bool takesFiles = usesUnpackedFiles(scene, context_.settings) &&
                            (document.path().empty() || !isUnpacked(file, context_.settings));
    auto copies = takesFiles ? copyUnpackedFiles(scene, document.registry(), context_.settings, to / file.filename())
                             : FileCopies();
    if (!copies) {
        return copies.error();
    }
    if (!home.empty() && file != document.path()) {
        copies->newPaths[document.prefabFile().path] = pathToUtf8(file.filename());
    }
    Baseline baseline = baselines_[document.tab()];
    std::vector<Prefab>& untouched = baseline.prefabs;
    const bool renames = takesFiles || !copies->newPaths.empty();
    if (renames) {
        const auto change = pathChangeOf(scene.folder, to, *copies);
        std::erase_if(untouched, [&](const Prefab& prefab) { return copies->newPaths.contains(prefab.file.path); });
        for (Prefab& prefab : untouched) {
            rewriteFilePaths(prefab, change);
        }
        rewriteFilePaths(scene, change);
        scene.folder = to;
        scene.pathInProject = pathInProject(file);
        scene.sandbox.clear();
    }
    Result<void> written;
    DiskState files;
    runWithProgress(context_.window, tr("Saving %1…").arg(pathText(file.filename())), [&] {
        const Scene saved = std::move(scene); // Freeing it takes a while too.
        QStringList known = prefabFilesOf(saved);
        known.removeIf([&](const QString& other) { return !baseline.files.contains(other); });
        const DiskState before = readDiskState(known);
        written = home.empty() ? saveScene(saved, file, document.registry(), untouched)
                               : savePrefabFile(saved, home, file, document.registry(), untouched);
        files = readDiskState(prefabFilesOf(saved) << pathText(file));
        // A prefab's file that was changed elsewhere, and not written now, has yet to be taken in.
        for (const QString& other : rewrittenFiles(baseline.files, before)) {
            if (other != pathText(file) && files.value(other) == before[other]) {
                files[other] = baseline.files[other];
            }
        }
    });
    if (!written) {
        return written;
    }
    if (renames || document.folder() != to) {
        moveDocument(document, to, *copies);
    }
    document.markSaved(file);
    baseline.prefabs = document.prefabs();
    baseline.setFiles(std::move(files));
    setBaseline(document.tab(), std::move(baseline));
    showMovedFiles(context_.notices, *copies);
    return {};
}

void SceneFiles::moveDocument(SceneDocument& document, const std::filesystem::path& to, const FileCopies& copies) {
    const SceneFolder from(document.header());
    for (const auto& [path, copy] : copies.newPaths) {
        if (const auto old = from.locate({path})) {
            emit context_.document.fileMoved(pathText(old->lexically_normal()),
                                             pathText((to / pathFromUtf8(copy)).lexically_normal()));
        }
    }
    document.moveToFolder(to, {pathChangeOf(from.path(), to, copies)});
}

} // namespace fw
