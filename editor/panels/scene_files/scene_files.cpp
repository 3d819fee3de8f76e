#include "editor/panels/scene_files/scene_files.h"

#include "core/base/real_path.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/panels/scene_files/merge_conflict.h"
#include "editor/shell/dialogs.h"
#include "serialization/project/lone_prefab.h"
#include "serialization/project/project_file.h"

#include <framewalk/scene_file.h>

#include <QApplication>
#include <QDir>
#include <QSettings>
#include <QTimer>
#include <QWidget>

namespace fw {
namespace {

constexpr auto lastFolderKey = "files/lastFolder";

struct LoadedTab {
    std::unique_ptr<SceneContent> content;
    std::vector<Diagnostic> warnings;
    Baseline baseline;
};

Result<LoadedTab> readTab(const std::filesystem::path& path, bool isPrefab, const Registry& registry) {
    // Digest first: a write in between then shows as a change, and is not missed.
    DiskState files = readDiskState({pathText(path)});
    auto file = isPrefab ? openPrefabFile(path, registry) : loadScene(path, registry);
    if (!file) {
        return file.error();
    }
    Baseline baseline{readDiskState(prefabFilesOf(file->scene)), file->scene.prefabs};
    baseline.files.insert(files);
    FilePath prefabFile = isPrefab ? file->scene.prefabs.front().file : FilePath();
    return LoadedTab{std::make_unique<SceneContent>(std::move(file->scene), std::move(prefabFile)),
                     std::move(file->warnings), std::move(baseline)};
}

std::optional<LoadedTab> loadTab(const SceneFilesContext& context, const std::filesystem::path& path, bool isPrefab,
                                 bool quietly = false) {
    Result<LoadedTab> loaded = Diagnostic();
    runWithProgress(context.window, SceneFiles::tr("Opening %1…").arg(pathText(path.filename())),
                    [&] { loaded = readTab(path, isPrefab, context.document.registry()); });
    if (!loaded && !quietly) {
        const auto faulty = (path.parent_path() / pathOf(toQString(loaded.error().file))).lexically_normal();
        if (const MergeOutcome merge = offerToResolve(context.window, faulty); merge != MergeOutcome::NoConflict) {
            return merge == MergeOutcome::Resolved ? loadTab(context, path, isPrefab) : std::nullopt;
        }
        showError(context.window,
                  isPrefab ? SceneFiles::tr("The prefab could not be opened")
                           : SceneFiles::tr("The scene could not be opened"),
                  loaded.error());
    }
    return loaded ? std::optional(std::move(*loaded)) : std::nullopt;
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

QString unusedUntitledName(const SceneTabs& tabs) {
    QString name = SceneFiles::tr("Untitled");
    for (int number = 2; std::ranges::count(tabs.all(), name, &SceneDocument::name) > 0; ++number) {
        name = SceneFiles::tr("Untitled %1").arg(number);
    }
    return name;
}

} // namespace

SceneFiles::SceneFiles(const SceneFilesContext& context, QObject& parent)
    : QObject(&parent), context_(context), tabs_(context.tabs) {
    SceneDocument& front = context.document;
    connect(&tabs_, &SceneTabs::edited, this, &SceneFiles::followHistory);
    connect(&front, &SceneDocument::tabClosed, this, [this](TabId tab) {
        baselines_.erase(tab);
        unseenWarnings_.erase(tab);
    });
    connect(&front, &SceneDocument::replaced, this, &SceneFiles::showUnseenWarnings);
    connect(&front, &SceneDocument::fileStateChanged, this, [this, &front] {
        if (!front.path().empty()) {
            context_.settings.setValue(lastFolderKey, pathText(front.path().parent_path()));
        }
    });
    // Queued, since the project may be following a switch that is not over yet.
    connect(&context.project, &OpenProject::projectChanged, this, &SceneFiles::followProject, Qt::QueuedConnection);
    connect(&context.session, &PlaySession::aboutToStart, this, [this] { tabs_.setFrontSpare(false); });
    context.unsavedWork.addCloseGuard([this] {
        return std::ranges::all_of(tabs_.ids(), [this](TabId tab) {
            SceneDocument* document = tabs_.find(tab);
            return document == nullptr || offerToSave(*document);
        });
    });
    context.openers.add({.description = tr("Framewalk scenes and prefabs"),
                         .patterns = {"*.json"},
                         .accepts = [](const std::filesystem::path&) { return true; },
                         .open = [this](const std::filesystem::path& path) { return open(path); },
                         .openBehind = [this](const std::filesystem::path& path) { openBehind(path); }});
    startAfresh();
}

QString SceneFiles::dialogFolder() const {
    if (!context_.document.path().empty()) {
        return pathText(context_.document.path().parent_path());
    }
    const QString last = context_.settings.value(lastFolderKey).toString();
    return QFileInfo(last).isDir() ? last : QDir::currentPath();
}

void SceneFiles::setBaseline(TabId tab, Baseline baseline) {
    baselines_[tab] = std::move(baseline);
    emit baselineChanged(tab);
}

void SceneFiles::followHistory(TabId tab) {
    SceneDocument& document = *tabs_.find(tab);
    const auto [entry, isNew] = baselines_.try_emplace(tab);
    if (isNew) {
        entry->second.prefabs = document.prefabs();
    } else if (entry->second.followHistory(document.header(), document.undoStack().index(), document.registry())) {
        emit baselineChanged(tab);
    }
}

/// A project file may have come or gone above any tab, and an empty scene belongs to whichever project is open.
void SceneFiles::followProject() {
    for (SceneDocument* document : tabs_.all()) {
        const bool isBlank = document->path().empty() && document->sceneRoot().children.empty() &&
                             document->prefabs().empty() && document->undoStack().count() == 0;
        if (isBlank && document == &context_.document && !context_.project.folder().empty() &&
            !context_.session.isActive()) {
            document->moveToFolder(context_.project.folder(), {[](std::string& /*path*/) {}});
        }
        document->setPath(document->path());
    }
}

void SceneFiles::noteWarnings(TabId tab, std::vector<Diagnostic> warnings) {
    unseenWarnings_[tab] = std::move(warnings);
    if (tab == context_.document.tab()) {
        showUnseenWarnings();
    }
}

void SceneFiles::showUnseenWarnings() {
    const TabId tab = context_.document.tab();
    if (!unseenWarnings_.contains(tab)) {
        return;
    }
    showLoadWarnings(context_.notices, unseenWarnings_[tab]);
    // When several files open in a row, the user sees only the last.
    QTimer::singleShot(0, this, [this, tab] {
        if (tab == context_.document.tab() && QApplication::activeModalWidget() == nullptr) {
            unseenWarnings_.erase(tab);
        }
    });
}

Scene SceneFiles::emptyScene() const {
    Scene scene;
    scene.folder = context_.project.folder().empty() ? pathOf(dialogFolder()) : context_.project.folder();
    return scene;
}

void SceneFiles::startAfresh() {
    context_.document.replace(emptyScene());
    tabs_.setFrontSpare(true);
}

void SceneFiles::newScene() {
    if (context_.unsavedWork.mayLeaveTab()) {
        tabs_.setFrontSpare(false); // Or the command would seem to do nothing.
        tabs_.open(emptyScene(), unusedUntitledName(tabs_));
        tabs_.setFrontSpare(true);
    }
}

bool SceneFiles::open(const std::filesystem::path& path) {
    if (const SceneDocument* known = tabs_.find(path)) {
        return show(known->tab());
    }
    const bool isPrefab = kindOfFile(path) == ProjectFileKind::Prefab;
    const auto file = isPrefab ? realPath(path) : fullPath(path);
    auto loaded = loadTab(context_, file, isPrefab);
    if (!loaded || !context_.unsavedWork.mayLeaveTab()) {
        return false;
    }
    tabs_.open(std::move(loaded->content), file);
    setBaseline(context_.document.tab(), std::move(loaded->baseline));
    if (isPrefab) {
        context_.document.selection().select(context_.document.root().children.front()->object.id);
    }
    noteWarnings(context_.document.tab(), std::move(loaded->warnings));
    return true;
}

void SceneFiles::openBehind(const std::filesystem::path& scene) {
    if (auto loaded = loadTab(context_, fullPath(scene), false)) {
        const TabId tab = tabs_.openBehind(std::move(loaded->content), fullPath(scene));
        setBaseline(tab, std::move(loaded->baseline));
        noteWarnings(tab, std::move(loaded->warnings));
    }
}

void SceneFiles::openCopy(const std::filesystem::path& path) {
    if (auto loaded = loadTab(context_, fullPath(path), false); loaded && context_.unsavedWork.mayLeaveTab()) {
        tabs_.open(std::move(loaded->content), {}, pathText(sceneStem(path)));
        tabs_.setFrontSpare(true);
        showLoadWarnings(context_.notices, loaded->warnings);
    }
}

bool SceneFiles::show(TabId tab) {
    if (tab != context_.document.tab() && !context_.unsavedWork.mayLeaveTab()) {
        return false;
    }
    tabs_.show(tab);
    emit shown();
    return true;
}

bool SceneFiles::close(TabId tab) {
    const bool isFront = tab == context_.document.tab();
    if ((isFront && !context_.unsavedWork.mayLeaveTab()) || !offerToSave(*tabs_.find(tab))) {
        return false;
    }
    const std::filesystem::path path = tabs_.find(tab)->path();
    if (tabs_.all().size() > 1) {
        tabs_.close(tab);
    } else {
        startAfresh();
    }
    if (!path.empty()) {
        emit closed(path);
    }
    if (isFront) {
        emit shown();
    }
    return true;
}

bool SceneFiles::reload(SceneDocument& document, bool quietly) {
    auto loaded = loadTab(context_, document.path(), !document.homeScope().empty(), quietly);
    if (!loaded) {
        return false;
    }
    unseenWarnings_[document.tab()] = std::move(loaded->warnings);
    document.reload(std::move(loaded->content));
    setBaseline(document.tab(), std::move(loaded->baseline));
    if (&document == &context_.document) {
        context_.notices.showStatus(tr("Reloaded %1 from disk.").arg(document.name()));
    }
    return true;
}

} // namespace fw
