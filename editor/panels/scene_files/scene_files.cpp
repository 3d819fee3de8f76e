#include "editor/panels/scene_files/scene_files.h"

#include "core/base/text.h"
#include "core/scene/references.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scene_content.h"
#include "editor/shell/dialogs.h"
#include "serialization/output/output_check.h"
#include "serialization/scene/prefab_file.h"

#include <framewalk/scene_file.h>

#include <QFileDialog>
#include <QScopedValueRollback>
#include <QSettings>

namespace fw {
namespace {

constexpr auto lastFolderKey = "files/lastFolder";

Scene emptyScene(const QString& folder) {
    Scene scene;
    scene.folder = pathOf(folder);
    return scene;
}

void showLoadWarnings(Notices& notices, const std::vector<Diagnostic>& warnings) {
    if (warnings.empty()) {
        return;
    }
    constexpr std::size_t mostListed = 1000;
    QStringList lines;
    for (std::size_t index = 0; index < std::min(warnings.size(), mostListed); ++index) {
        lines.append(toQString(warnings[index].text()));
    }
    const QString first = toQString(warnings.front().message);
    notices.showNotice(warnings.size() == 1
                           ? SceneFiles::tr("Opened with a warning: %1").arg(first)
                           : SceneFiles::tr("Opened with %L1 warnings. The first: %2").arg(warnings.size()).arg(first),
                       lines.join('\n'));
}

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

} // namespace

SceneFiles::SceneFiles(const SceneFilesContext& context)
    : QObject(&context.window), context_(context), document_(context.document) {
    document_.replace(emptyScene(dialogFolder()));
    connect(&document_, &SceneDocument::replaced, this, [this] {
        baselinePrefabs_ = document_.prefabs();
        reloads_.clear();
        setBaseline({});
        earlierBaselines_.clear();
    });
    connect(&document_.undoStack(), &QUndoStack::indexChanged, this, [this] {
        noteNewPrefabFiles();
        noteUndoneReloads();
    });
    connect(&document_, &SceneDocument::fileStateChanged, this, [this] {
        if (!document_.path().empty()) {
            context_.settings.setValue(lastFolderKey, pathText(document_.path().parent_path()));
        }
    });
    context.unsavedWork.addDiscardGuard([this] { return offerToSave(); });
    context.openers.add({.description = tr("Framewalk scenes"),
                         .patterns = {"*.json"},
                         .accepts = [](const std::filesystem::path&) { return true; },
                         .open = [this](const std::filesystem::path& path) { return open(path); }});
}

QString SceneFiles::dialogFolder() const {
    if (!document_.path().empty()) {
        return pathText(document_.path().parent_path());
    }
    const QString last = context_.settings.value(lastFolderKey).toString();
    return QFileInfo(last).isDir() ? last : QDir::currentPath();
}

void SceneFiles::setBaseline(DiskState state) {
    earlierBaselines_.insert(baseline_);
    baseline_ = std::move(state);
    emit baselineChanged();
}

void SceneFiles::resume(DiskState state, const QStringList& editedPrefabs) {
    std::erase_if(baselinePrefabs_,
                  [&](const Prefab& prefab) { return editedPrefabs.contains(toQString(prefab.name)); });
    setBaseline(std::move(state));
    document_.undoStack().resetClean();
}

bool SceneFiles::isEdited(const Prefab& prefab) const {
    return std::ranges::find(baselinePrefabs_, prefab) == baselinePrefabs_.end();
}

/// A prefab that is added or pasted brings a file, which another program may change like any other.
void SceneFiles::noteNewPrefabFiles() {
    DiskState state = baseline_;
    for (const Prefab& prefab : document_.prefabs()) {
        const QString file = prefabFileOf(prefab, document_.header());
        if (file.isEmpty() || state.contains(file)) {
            continue;
        }
        state.insert(readDiskState({file}));
        const auto onDisk = compareWithFile(prefab, SceneFolder(document_.header()), document_.registry());
        if (onDisk && onDisk->state == PrefabFileComparison::State::Same) {
            baselinePrefabs_.push_back(prefab);
        } else if (earlierBaselines_.contains(file)) {
            state[file] = earlierBaselines_[file]; // Undo restored the prefab as it was at that baseline.
        }
    }
    if (state.size() != baseline_.size()) {
        setBaseline(std::move(state));
    }
}

/// After a reload is undone, the document lacks the other program's change, so saving must ask before overwriting it.
void SceneFiles::noteUndoneReloads() {
    while (!reloads_.empty() && reloads_.back().undoIndex > document_.undoStack().index()) {
        baseline_[reloads_.back().file] = reloads_.back().digestBefore;
        reloads_.pop_back();
        emit baselineChanged();
    }
}

void SceneFiles::newScene() {
    if (context_.unsavedWork.mayLeaveTab()) {
        document_.replace(emptyScene(dialogFolder()));
    }
}

std::optional<SceneFiles::Loaded> SceneFiles::load(const std::filesystem::path& path) {
    const auto read = [&]() -> Result<Loaded> {
        // Digest first: a write in between then shows as a change, and is not missed.
        DiskState files = readDiskState({pathText(path)});
        auto file = loadScene(path, document_.registry());
        if (!file) {
            return file.error();
        }
        files.insert(readDiskState(prefabFilesOf(file->scene)));
        return Loaded{std::make_unique<SceneContent>(std::move(file->scene)), std::move(file->warnings),
                      std::move(files)};
    };
    return readWithProgress<Loaded>(context_.window, tr("Opening %1…").arg(pathText(path.filename())),
                                    tr("The scene could not be opened"), read);
}

void SceneFiles::adopt(Loaded loaded, const std::filesystem::path& path, const QString& name) {
    document_.replace(std::move(loaded.content), path, name);
    setBaseline(path.empty() ? DiskState() : std::move(loaded.files));
    showLoadWarnings(context_.notices, loaded.warnings);
}

bool SceneFiles::open(const std::filesystem::path& path) {
    const auto file = fullPath(path);
    // Read before asking: if the file is bad, there is nothing to ask.
    auto loaded = load(file);
    const DiskState before = baseline_;
    if (!loaded || !context_.unsavedWork.mayLeaveTab()) {
        return false;
    }
    if (baseline_ != before) {
        loaded = load(file); // The answer was to save, perhaps to this very file.
    }
    if (loaded) {
        adopt(std::move(*loaded), file);
    }
    return loaded.has_value();
}

void SceneFiles::openCopy(const std::filesystem::path& path) {
    if (auto loaded = load(fullPath(path)); loaded && context_.unsavedWork.mayLeaveTab()) {
        adopt(std::move(*loaded), {}, pathText(sceneStem(path)));
    }
}

void SceneFiles::reload() {
    const auto path = document_.path();
    auto loaded = load(path);
    if (!loaded) {
        return;
    }
    auto selected = context_.selection.ids();
    auto folded = context_.folding.folded();
    const std::string scope = document_.scope();
    adopt(std::move(*loaded), path);
    document_.setScope(scope);
    std::erase_if(selected, [&](const ObjectId& id) { return document_.node(id) == nullptr; });
    context_.folding.replace(std::move(folded));
    context_.selection.set(std::move(selected));
    context_.notices.showStatus(tr("Reloaded %1 from disk.").arg(document_.name()));
}

QStringList SceneFiles::reloadUneditedPrefabs(QStringList changed) {
    const auto fileOf = [this](const Prefab& prefab) { return prefabFileOf(prefab, document_.header()); };
    const auto isStale = [&](const Prefab& prefab) { return changed.contains(fileOf(prefab)) && !isEdited(prefab); };
    std::vector<Prefab> prefabs = document_.prefabs();
    const auto loaded = std::ranges::any_of(prefabs, isStale) ? load(document_.path()) : std::nullopt;
    if (!loaded) {
        return changed;
    }
    DiskState state = baseline_;
    const int undoIndex = document_.undoStack().index() + 1;
    std::vector<Reload> reloads;
    for (Prefab& prefab : prefabs) {
        const Prefab* fresh = loaded->content->header().findPrefab(prefab.name);
        if (isStale(prefab) && fresh != nullptr && fresh->file == prefab.file) {
            *std::ranges::find(baselinePrefabs_, prefab) = *fresh;
            prefab = *fresh;
            reloads.push_back({undoIndex, fileOf(prefab), state[fileOf(prefab)]});
            state[fileOf(prefab)] = loaded->files.value(fileOf(prefab));
            changed.removeAll(fileOf(prefab));
        }
    }
    document_.setPrefabs(tr("Reload prefabs"), std::move(prefabs));
    if (document_.undoStack().index() == undoIndex) {
        reloads_.insert(reloads_.end(), reloads.begin(), reloads.end());
    }
    setBaseline(std::move(state));
    return changed;
}

bool SceneFiles::save() {
    return document_.path().empty() ? saveAs() : saveTo(document_.path());
}

bool SceneFiles::saveAs() {
    context_.unsavedWork.commitTyping();
    QFileDialog dialog(&context_.window, tr("Save scene as"), dialogFolder(), tr("Framewalk scenes (*.json)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(sceneFileEnding);
    dialog.selectFile(document_.path().empty() ? document_.name() + sceneFileEnding : document_.name());
    return dialog.exec() == QDialog::Accepted && saveTo(pathOf(dialog.selectedFiles().front()));
}

void SceneFiles::keepPrefabsInScene(const QStringList& files) {
    std::vector<Prefab> prefabs = document_.prefabs();
    QStringList names;
    for (Prefab& prefab : prefabs) {
        if (files.contains(prefabFileOf(prefab, document_.header()))) {
            names << toQString(prefab.name);
            prefab.file = {};
        }
    }
    if (!names.empty()) {
        document_.setPrefabs(tr("Keep prefabs in the scene"), std::move(prefabs));
        context_.notices.showNotice(
            tr("%1 is now kept in this scene. Its file, which another program changed, is left alone.")
                .arg(names.join(", ")),
            files.join('\n'));
    }
}

bool SceneFiles::mayOverwrite(const std::filesystem::path& path) {
    // Only the files that this save will write matter.
    const SceneFolder folder(document_.header());
    QStringList files{pathText(path)};
    QStringList gone;
    for (const Prefab& prefab : document_.prefabs()) {
        if (isEdited(prefab)) {
            files << prefabFileOf(prefab, document_.header());
        } else if (!prefab.file.path.empty() && !folder.isRegularFile(prefab.file) && !folder.holds(prefab.file)) {
            gone << prefabFileOf(prefab, document_.header());
        }
    }
    files.removeIf([&](const QString& file) { return !baseline_.contains(file); });

    DiskState now;
    runWithProgress(context_.window, tr("Saving %1…").arg(pathText(path.filename())),
                    [&] { now = readDiskState(files); });
    const QStringList changed = rewrittenFiles(baseline_, now);
    const bool sceneChanged = changed.contains(pathText(path));
    // Save As is the way to keep both, so it does not ask again.
    bool keepsBoth = changed.empty() || (path != document_.path() && !sceneChanged);
    if (!keepsBoth) {
        Question question{
            .title = tr("Changed on disk"),
            .text =
                tr("%1 was changed by another program after you opened it. Saving will overwrite that change.\n\n%2")
                    .arg(changed.join(", "), sceneChanged ? tr("To keep both, cancel and use Save As.")
                                                          : tr("Keep Both leaves that file alone, and keeps your "
                                                               "version of the prefab in the scene.")),
            .answers = {tr("&Overwrite"), tr("Cancel")},
            .preferred = 1};
        if (!sceneChanged) {
            question.answers.insert(1, tr("&Keep Both"));
        }
        const int answer = ask(context_.window, question);
        if (answer == question.answers.size() - 1) {
            return false;
        }
        keepsBoth = answer == 1;
    }
    keepPrefabsInScene(keepsBoth ? changed + gone : gone);
    return true;
}

bool SceneFiles::saveTo(const std::filesystem::path& path) {
    const auto file = fullPath(path);
    const QScopedValueRollback saving(saving_, true);
    const auto refuse = [this](const Diagnostic& error) {
        showError(context_.window, tr("The scene was not saved"), error);
        return false;
    };
    context_.unsavedWork.commitTyping();
    emit context_.unsavedWork.aboutToSave();
    if (const auto free = file == document_.path()
                              ? Result<void>()
                              : checkOutput(file, OutputKind::Scene, inputFilesOf(document_.header()));
        !free) {
        return refuse(free.error());
    }
    if (!mayOverwrite(file)) {
        return false;
    }
    Scene scene = document_.snapshot();
    const auto to = file.parent_path();
    // A scene that was opened in the unpacked folder, and is saved there, needs no copies of its files.
    const bool takesFiles = usesUnpackedFiles(scene, context_.settings) &&
                            (document_.path().empty() || !isUnpacked(file, context_.settings));
    const auto copies =
        takesFiles ? copyUnpackedFiles(scene, document_.registry(), context_.settings, file) : FileCopies();
    if (!copies) {
        return refuse(copies.error());
    }
    std::vector<Prefab> untouched = baselinePrefabs_;
    if (takesFiles) {
        const auto change = pathChangeOf(scene.folder, to, *copies);
        std::erase_if(untouched, [&](const Prefab& prefab) { return copies->newPaths.contains(prefab.file.path); });
        for (Prefab& prefab : untouched) {
            rewriteFilePaths(prefab, change);
        }
        rewriteFilePaths(scene, change);
        scene.folder = to;
        scene.sandbox.clear();
    }
    Result<void> written;
    DiskState files;
    runWithProgress(context_.window, tr("Saving %1…").arg(pathText(file.filename())), [&] {
        const Scene saved = std::move(scene); // Freeing it takes a while too.
        written = saveScene(saved, file, document_.registry(), untouched);
        files = readDiskState(prefabFilesOf(saved) << pathText(file));
    });
    if (!written) {
        return refuse(written.error());
    }
    if (takesFiles || document_.folder() != to) {
        moveDocument(to, *copies);
    }
    document_.markSaved(file);
    baselinePrefabs_ = document_.prefabs();
    setBaseline(std::move(files));
    context_.notices.showStatus(tr("Saved %1.").arg(pathText(file)));
    showMovedFiles(context_.notices, *copies);
    emit saved(file);
    return true;
}

void SceneFiles::moveDocument(const std::filesystem::path& to, const FileCopies& copies) {
    const SceneFolder from(document_.header());
    for (const auto& [path, copy] : copies.newPaths) {
        if (const auto old = from.locate({path})) {
            emit document_.fileMoved(pathText(old->lexically_normal()),
                                     pathText((to / pathFromUtf8(copy)).lexically_normal()));
        }
    }
    document_.moveToFolder(to, {pathChangeOf(from.path(), to, copies)});
}

bool SceneFiles::offerToSave() {
    if (!document_.isModified()) {
        return true;
    }
    const int answer = ask(context_.window, {.title = tr("Unsaved changes"),
                                             .text = tr("Save your changes to %1?").arg(document_.name()),
                                             .answers = {tr("&Save"), tr("&Don't Save"), tr("Cancel")}});
    return answer == 0 ? save() : answer == 1;
}

} // namespace fw
