#include "editor/model/project/open_project.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/project/move_plan.h"

#include <QFileSystemWatcher>
#include <QGuiApplication>
#include <QThreadPool>
#include <QTimer>
#include <set>

namespace fw {

/// Lists the folder on another thread, whenever something in it may have changed.
class OpenProject::Scanner final : public QObject {
public:
    explicit Scanner(OpenProject& project) : project_(project) {
        pool_.setMaxThreadCount(1);
        soon_.setSingleShot(true);
        soon_.setInterval(100);
        connect(&soon_, &QTimer::timeout, this, [this] { start(); });
        // It is not started anew, or a program that writes all the time would keep it from ever firing.
        const auto startSoon = [this] {
            if (!soon_.isActive()) {
                soon_.start();
            }
        };
        connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, startSoon);
        // A folder's watcher does not tell of a file that is written in place.
        if (const auto* application = qobject_cast<QGuiApplication*>(QCoreApplication::instance())) {
            connect(application, &QGuiApplication::applicationStateChanged, this, startSoon);
        }
    }
    Scanner(const Scanner&) = delete;
    Scanner& operator=(const Scanner&) = delete;
    ~Scanner() override {
        cancelled_ = true;
        pool_.waitForDone();
    }

    [[nodiscard]] bool isBusy() const { return running_; }

    void start() {
        again_ = running_;
        if (project_.folder_.empty() || std::exchange(running_, true)) {
            return;
        }
        pool_.start([this, folder = project_.folder_, known = project_.listing_] {
            const auto listing = std::make_shared<ProjectListing>(listFolder(folder, known, &cancelled_));
            QMetaObject::invokeMethod(
                this, [this, listing] { finish(std::move(*listing)); }, Qt::QueuedConnection);
        });
    }

private:
    void finish(ProjectListing listing) {
        running_ = false;
        // A file may have come into a folder before that was watched.
        const bool again = watch(listing) || again_;
        project_.adopt(std::move(listing));
        if (again) {
            start();
        }
    }

    /// True if a folder is new.
    bool watch(const ProjectListing& listing) {
        constexpr qsizetype mostWatched = 4000;
        QSet<QString> wanted{pathText(project_.folder_)};
        for (const ProjectEntry& entry : listing.entries) {
            if (entry.isFolder && listing.complete && wanted.size() < mostWatched) {
                wanted.insert(pathText(project_.folder_ / pathFromUtf8(entry.path)));
            }
        }
        QStringList gone = watcher_.directories();
        gone.removeIf([&](const QString& folder) { return wanted.remove(folder); });
        if (!gone.empty()) {
            watcher_.removePaths(gone);
        }
        return !wanted.empty() && watcher_.addPaths(wanted.values()).size() < wanted.size();
    }

    OpenProject& project_;
    QFileSystemWatcher watcher_;
    QTimer soon_;
    std::atomic<bool> cancelled_ = false;
    bool running_ = false;
    bool again_ = false;
    QThreadPool pool_;
};

OpenProject::OpenProject(SceneDocument& document) : document_(document), scanner_(std::make_unique<Scanner>(*this)) {
    connect(&document, &SceneDocument::replaced, this, [this] {
        followed_.clear();
        followDocument();
    });
    connect(&document, &SceneDocument::fileStateChanged, this, &OpenProject::followDocument);
}

OpenProject::~OpenProject() = default;

void OpenProject::followDocument() {
    if (std::exchange(followed_, document_.path()) != document_.path() && !followed_.empty()) {
        const std::filesystem::path own = realPath(followed_).parent_path();
        const auto project = findProjectFolder(own);
        // Without a project, a prefab file belongs with the scenes in the folders above it.
        const ProjectEntry* listed = listing_.find(pathToUtf8(followed_.lexically_relative(folder_)));
        if (project || listed == nullptr || listed->kind != ProjectFileKind::Prefab) {
            show(project.value_or(own));
        }
    }
}

void OpenProject::show(const std::filesystem::path& folder) {
    if (const auto before = std::exchange(folder_, realPath(folder)); before == folder_) {
        return;
    }
    scanner_ = std::make_unique<Scanner>(*this);
    listing_ = {};
    readSettings();
    scanner_->start();
    emit projectChanged();
    emit filesChanged({});
}

void OpenProject::readSettings() {
    hasProjectFile_ = isProject(folder_);
    auto loaded = hasProjectFile_ ? loadProject(folder_) : failure("this folder is no project", pathToUtf8(folder_));
    settings_ = loaded ? Result<Project>(std::move(loaded->project)) : loaded.error();
}

QString OpenProject::name() const {
    return settings_ && !settings_->name.empty() ? toQString(settings_->name) : pathText(folder_.filename());
}

std::vector<std::string> OpenProject::pathsOf(ProjectFileKind kind) const {
    std::vector<std::string> paths;
    for (const ProjectEntry& entry : listing_.entries) {
        if (entry.kind == kind && !entry.isFolder) {
            paths.push_back(entry.path);
        }
    }
    return paths;
}

bool OpenProject::isListing() const {
    return scanner_->isBusy();
}

void OpenProject::refresh() {
    if (!folder_.empty()) {
        readSettings();
        emit projectChanged();
        scanner_->start();
    }
}

Result<void> OpenProject::move(const MovePlan& plan) {
    std::erase(told_, nullptr);
    for (OpenProject* project : told_) {
        emit project->aboutToMoveFiles(plan.moves);
    }
    if (auto moved = carryOut(plan); !moved) {
        return moved;
    }
    std::vector<std::filesystem::path> rewritten;
    rewritten.reserve(plan.rewrites.size());
    for (const MovePlan::Rewrite& rewrite : plan.rewrites) {
        rewritten.push_back(plan.moves.after(rewrite.file));
    }
    for (OpenProject* project : told_) {
        project->followed_ = plan.moves.after(project->followed_);
        emit project->filesMoved(plan.moves, rewritten);
        if (!project->folder_.empty()) {
            project->show(plan.moves.after(project->folder_));
        }
        project->refresh();
    }
    return {};
}

void OpenProject::shareMovesWith(OpenProject& other) {
    told_.emplace_back(&other);
    other.told_.emplace_back(this);
}

void OpenProject::adopt(ProjectListing listing) {
    std::set<std::string> paths;
    const auto addDifferent = [&](const ProjectListing& these, const ProjectListing& those) {
        for (const ProjectEntry& entry : these.entries) {
            if (const ProjectEntry* other = those.find(entry.path); other == nullptr || *other != entry) {
                paths.insert(entry.path);
            }
        }
    };
    addDifferent(listing, listing_);
    addDifferent(listing_, listing);
    listing_ = std::move(listing);
    if (paths.contains(std::string(projectFileName))) {
        readSettings();
        emit projectChanged();
    }
    if (!paths.empty()) {
        emit filesChanged({paths.begin(), paths.end()});
    }
}

} // namespace fw
