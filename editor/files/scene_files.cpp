#include "editor/files/scene_files.h"

#include "core/scene/text.h"
#include "editor/document/scene_content.h"
#include "editor/files/lent_scripts.h"
#include "editor/files/paths.h"
#include "editor/window/dialogs.h"

#include <framewalk/scene_file.h>

#include <QFileDialog>
#include <QMainWindow>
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

void showLoadWarnings(Workspace& workspace, const std::vector<Diagnostic>& warnings) {
    if (warnings.empty()) {
        return;
    }
    constexpr std::size_t mostListed = 1000;
    QStringList lines;
    for (std::size_t index = 0; index < std::min(warnings.size(), mostListed); ++index) {
        lines.append(QString::fromStdString(warnings[index].text()));
    }
    const QString first = QString::fromStdString(warnings.front().message);
    workspace.showNotice(
        warnings.size() == 1
            ? SceneFiles::tr("Opened with a warning: %1").arg(first)
            : SceneFiles::tr("Opened with %L1 warnings. The first: %2").arg(warnings.size()).arg(first),
        lines.join('\n'));
}

} // namespace

SceneFiles::SceneFiles(Workspace& workspace)
    : QObject(&workspace.window()), workspace_(workspace), document_(workspace.document()) {
    document_.replace(emptyScene(dialogFolder()));
    connect(&document_, &SceneDocument::replaced, this, [this] {
        baselinePrefabs_ = document_.prefabs();
        setBaseline({});
    });
    connect(&document_, &SceneDocument::fileStateChanged, this, [this] {
        if (!document_.path().empty()) {
            workspace_.settings().setValue(lastFolderKey, pathText(document_.path().parent_path()));
        }
    });
    workspace.addDiscardGuard([this] { return offerToSave(); });
    workspace.addOpener({.description = tr("Framewalk scenes"),
                         .patterns = {"*.json"},
                         .accepts = [](const std::filesystem::path&) { return true; },
                         .open = [this](const std::filesystem::path& path) { return open(path); }});
}

QString SceneFiles::dialogFolder() const {
    if (!document_.path().empty()) {
        return pathText(document_.path().parent_path());
    }
    const QString last = workspace_.settings().value(lastFolderKey).toString();
    return QFileInfo(last).isDir() ? last : QDir::currentPath();
}

void SceneFiles::setBaseline(DiskState state) {
    baseline_ = std::move(state);
    emit baselineChanged();
}

void SceneFiles::resume(DiskState state) {
    baselinePrefabs_.clear(); // Any of them may hold changes.
    setBaseline(std::move(state));
    document_.undoStack().resetClean();
}

bool SceneFiles::newScene() {
    if (!workspace_.mayDiscardDocument()) {
        return false;
    }
    document_.replace(emptyScene(dialogFolder()));
    return true;
}

std::optional<SceneFiles::Loaded> SceneFiles::load(const std::filesystem::path& path) {
    Loaded loaded;
    Diagnostic error;
    workspace_.runWithProgress(tr("Opening %1…").arg(pathText(path.filename())), [&] {
        // Digest first: a write in between then shows as a change, and is not missed.
        loaded.files = readDiskState({pathText(path)});
        auto read = loadScene(path, workspace_.registry());
        if (!read) {
            error = read.error();
            return;
        }
        loaded.files.insert(readDiskState(prefabFiles(read->scene.prefabs, read->scene.folder)));
        loaded.warnings = std::move(read->warnings);
        loaded.content = std::make_unique<SceneContent>(std::move(read->scene));
    });
    if (!loaded.content) {
        workspace_.showError(tr("The scene could not be opened"), error);
        return std::nullopt;
    }
    return loaded;
}

void SceneFiles::adopt(Loaded loaded, const std::filesystem::path& path, const QString& name) {
    document_.replace(std::move(loaded.content), path, name);
    setBaseline(path.empty() ? DiskState() : std::move(loaded.files));
    showLoadWarnings(workspace_, loaded.warnings);
}

bool SceneFiles::open(const std::filesystem::path& path) {
    const auto file = fullPath(path);
    // Read before asking: if the file is bad, there is nothing to ask.
    auto loaded = load(file);
    const DiskState before = baseline_;
    if (!loaded || !workspace_.mayDiscardDocument()) {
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

bool SceneFiles::openCopy(const std::filesystem::path& path) {
    auto loaded = load(fullPath(path));
    if (!loaded || !workspace_.mayDiscardDocument()) {
        return false;
    }
    adopt(std::move(*loaded), {}, pathText(path.stem()));
    return true;
}

bool SceneFiles::reload() {
    const auto path = document_.path();
    auto loaded = load(path);
    if (!loaded) {
        return false;
    }
    auto selected = workspace_.selection().ids();
    auto folded = workspace_.folding().folded();
    const std::string scope = document_.scope();
    adopt(std::move(*loaded), path);
    document_.setScope(scope);
    std::erase_if(selected, [&](const ObjectId& id) { return document_.node(id) == nullptr; });
    workspace_.folding().replace(std::move(folded));
    workspace_.selection().set(std::move(selected));
    workspace_.showStatus(tr("Reloaded %1 from disk.").arg(document_.name()));
    return true;
}

QStringList SceneFiles::reloadUneditedPrefabs(QStringList changed) {
    const auto fileOf = [this](const Prefab& prefab) { return prefabFiles({prefab}, document_.folder()).value(0); };
    const auto isStale = [&](const Prefab& prefab) {
        return changed.contains(fileOf(prefab)) && std::ranges::count(baselinePrefabs_, prefab) > 0;
    };
    std::vector<Prefab> prefabs = document_.prefabs();
    const auto loaded = std::ranges::any_of(prefabs, isStale) ? load(document_.path()) : std::nullopt;
    if (!loaded) {
        return changed;
    }
    DiskState state = baseline_;
    for (Prefab& prefab : prefabs) {
        const Prefab* fresh = loaded->content->header().findPrefab(prefab.name);
        if (isStale(prefab) && fresh != nullptr && fresh->file == prefab.file) {
            *std::ranges::find(baselinePrefabs_, prefab) = *fresh;
            prefab = *fresh;
            state[fileOf(prefab)] = loaded->files.value(fileOf(prefab));
            changed.removeAll(fileOf(prefab));
        }
    }
    document_.setPrefabs(tr("Reload prefabs"), std::move(prefabs));
    setBaseline(std::move(state));
    return changed;
}

bool SceneFiles::save() {
    return document_.path().empty() ? saveAs() : saveTo(document_.path());
}

bool SceneFiles::saveAs() {
    workspace_.commitTyping();
    QFileDialog dialog(&workspace_.window(), tr("Save scene as"), dialogFolder(), tr("Framewalk scenes (*.json)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("json");
    dialog.selectFile(document_.path().empty() ? document_.name() + ".json" : document_.name());
    return dialog.exec() == QDialog::Accepted && saveTo(pathOf(dialog.selectedFiles().front()));
}

bool SceneFiles::mayOverwrite(const std::filesystem::path& path) {
    // Only the files that this save will write matter.
    std::vector<Prefab> edited = document_.prefabs();
    std::erase_if(edited, [&](const Prefab& prefab) {
        return std::find(baselinePrefabs_.begin(), baselinePrefabs_.end(), prefab) != baselinePrefabs_.end();
    });
    QStringList files = prefabFiles(edited, document_.folder()) << pathText(path);
    files.removeIf([&](const QString& file) { return !baseline_.contains(file); });

    DiskState now;
    workspace_.runWithProgress(tr("Saving %1…").arg(pathText(path.filename())), [&] { now = readDiskState(files); });
    const QStringList changed = rewrittenFiles(baseline_, now);
    if (changed.empty()) {
        return true;
    }
    const Question question{
        .title = tr("Changed on disk"),
        .text = tr("%1 was changed by another program after you opened it. Saving will overwrite that change.\n\n"
                   "To keep both, cancel and use Save As.")
                    .arg(changed.join(", ")),
        .answers = {tr("&Overwrite"), tr("Cancel")},
        .preferred = 1};
    return ask(workspace_.window(), question) == 0;
}

bool SceneFiles::saveTo(const std::filesystem::path& path) {
    const auto file = fullPath(path);
    const QScopedValueRollback saving(saving_, true);
    workspace_.commitTyping();
    emit workspace_.aboutToSave();
    if (!mayOverwrite(file)) {
        return false;
    }
    Scene scene = document_.snapshot();
    const auto from = scene.folder;
    const auto to = file.parent_path();
    const auto copies = copyLentScripts(scene, workspace_.settings(), file);
    if (!copies) {
        workspace_.showError(tr("The scene was not saved"), copies.error());
        return false;
    }
    Result<void> written;
    DiskState files;
    workspace_.runWithProgress(tr("Saving %1…").arg(pathText(file.filename())), [&] {
        const Scene saved = std::move(scene); // Freeing it takes a while too.
        written = saveScene(saved, file, workspace_.registry(), baselinePrefabs_);
        files = readDiskState(prefabFiles(saved.prefabs, from) << pathText(file));
    });
    if (!written) {
        workspace_.showError(tr("The scene was not saved"), written.error());
        return false;
    }
    if (from != to) {
        moveDocument(to, *copies);
    }
    document_.markSaved(file);
    baselinePrefabs_ = document_.prefabs();
    setBaseline(std::move(files));
    workspace_.showStatus(tr("Saved %1.").arg(pathText(file)));
    emit saved(file);
    return true;
}

void SceneFiles::moveDocument(const std::filesystem::path& to, const ScriptCopies& copies) {
    const auto from = document_.folder();
    for (const auto& [path, copy] : copies) {
        emit workspace_.scriptMoved(pathText((from / pathFromUtf8(path)).lexically_normal()), pathText(copy));
    }
    document_.moveToFolder(to, [&](std::string& path) {
        if (const auto copy = copies.find(path); copy != copies.end()) {
            path = scenePathTo(copy->second, to);
        } else {
            rebaseScenePath(path, from, to);
        }
    });
}

bool SceneFiles::offerToSave() {
    if (!document_.isModified()) {
        return true;
    }
    const int answer = ask(workspace_.window(), {.title = tr("Unsaved changes"),
                                                 .text = tr("Save your changes to %1?").arg(document_.name()),
                                                 .answers = {tr("&Save"), tr("&Don't Save"), tr("Cancel")}});
    return answer == 0 ? save() : answer == 1;
}

} // namespace fw
