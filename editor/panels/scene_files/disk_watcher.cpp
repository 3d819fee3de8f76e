#include "editor/panels/scene_files/scene_files.h"

#include "editor/model/base/qt_text.h"
#include "editor/shell/dialogs.h"

#include <QApplication>
#include <QDateTime>
#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QScopedValueRollback>
#include <QTimer>
#include <QWidget>

namespace fw {
namespace {

class DiskWatcher final : public QObject {
public:
    DiskWatcher(const SceneFilesContext& context, SceneFiles& files)
        : QObject(&files), context_(context), files_(files) {
        debounce_.setSingleShot(true);
        debounce_.setInterval(200);
        const auto checkSoon = [this] {
            if (!debounce_.isActive()) {
                debounce_.start();
            }
        };
        connect(&debounce_, &QTimer::timeout, this, [this] { checkAll(true); });
        connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, checkSoon);
        connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this](const QString& file) {
            distrustStamps(file);
            debounce_.start();
        });
        // Network drives send no notifications.
        connect(qApp, &QGuiApplication::applicationStateChanged, this, checkSoon);
        connect(&files, &SceneFiles::baselineChanged, this, &DiskWatcher::restart);
        connect(&files, &SceneFiles::shown, this, [this] { checkAll(true); });
        connect(&files, &SceneFiles::saved, this, [this](const std::filesystem::path& file) {
            if (SceneDocument* document = context_.tabs.find(file)) {
                setLost(*document, watched_[document->tab()], false);
            }
            checkAll(false);
        });
        connect(&context.document, &SceneDocument::replaced, this, checkSoon);
        connect(&context.document, &SceneDocument::replaced, this, [this] {
            if (watched_[context_.document.tab()].isStale) {
                setStale(context_.document.tab(), true);
            }
        });
        connect(&context.document, &SceneDocument::tabClosed, this, [this](TabId tab) { watched_.erase(tab); });
    }

private:
    /// Times and sizes, so that a change to another file in the folder reads nothing.
    using Stamps = QList<std::pair<QDateTime, qint64>>;

    struct Watched {
        DiskState seen; ///< The user hears of each change once.
        Stamps stamps;
        bool hasQuestion = false; ///< It waits for the tab to come to the front.
        bool isLost = false;      ///< Its own file is gone.
        bool lostClean = false;   ///< It counts as modified for that reason alone.
        bool isStale = false;     ///< It could not be reloaded.
    };

    void setStale(TabId tab, bool isStale) {
        watched_[tab].isStale = isStale;
        const QString notice = tr("This tab shows an earlier version, since its files on disk cannot be read. File > "
                                  "Reload from Disk tries again.");
        if (tab == context_.document.tab()) {
            isStale ? context_.notices.showNotice(notice) : context_.notices.withdrawNotice(notice);
        }
    }

    void restart(TabId tab) {
        setStale(tab, false);
        Watched& watched = watched_[tab];
        const DiskState before = std::exchange(watched.seen, files_.baseline(tab).files);
        // A change that was not looked at yet must not get lost.
        const bool wasCurrent = readStamps(before) == watched.stamps;
        watched.stamps = wasCurrent ? readStamps(watched.seen) : Stamps();
        watch();
    }

    void distrustStamps(const QString& file) {
        for (auto& entry : watched_) {
            if (entry.second.seen.contains(file)) {
                entry.second.stamps.clear();
            }
        }
    }

    void watch() {
        if (const QStringList old = watcher_.files() + watcher_.directories(); !old.empty()) {
            watcher_.removePaths(old);
        }
        // A file that is replaced by renaming, or deleted and written again, shows only in its folder.
        QStringList paths;
        for (const auto& entry : watched_) {
            for (const QString& file : entry.second.seen.keys()) {
                paths << file << QFileInfo(file).path();
            }
        }
        paths.removeDuplicates();
        paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
        if (!paths.empty()) {
            watcher_.addPaths(paths);
        }
    }

    [[nodiscard]] static Stamps readStamps(const DiskState& files) {
        Stamps stamps;
        for (const QString& file : files.keys()) {
            const QFileInfo info(file);
            stamps.emplaceBack(info.lastModified(), info.size());
        }
        return stamps;
    }

    [[nodiscard]] bool isBusy(const SceneDocument& document) const {
        return checking_ || files_.isSaving() || QApplication::activeModalWidget() != nullptr ||
               (&document == &context_.document && (document.inGesture() || context_.session.isActive()));
    }

    void checkAll(bool mayAskAboutFront) {
        for (const TabId tab : context_.tabs.ids()) {
            if (context_.tabs.find(tab) == nullptr) {
                continue; // It was closed while a question about another was open.
            }
            SceneDocument& document = *context_.tabs.find(tab);
            const Watched& watched = watched_[tab];
            const bool isFront = &document == &context_.document;
            if (readStamps(watched.seen) == watched.stamps && !(isFront && watched.hasQuestion)) {
                continue;
            }
            if (isBusy(document) || (isFront && !mayAskAboutFront)) {
                debounce_.start(); // A reload would end what the user is doing.
            } else {
                const QScopedValueRollback checking(checking_, true);
                check(document, watched_[tab], isFront);
            }
        }
    }

    void check(SceneDocument& document, Watched& watched, bool isFront) {
        watch();
        watched.stamps = readStamps(watched.seen);
        watched.hasQuestion = false;
        DiskState now;
        runWithProgress(context_.window, tr("Checking %1…").arg(document.name()),
                        [&] { now = readDiskState(watched.seen.keys()); });
        DiskState before = std::exchange(watched.seen, now);
        const DiskState& saved = files_.baseline(document.tab()).files;
        const bool isLost = now.contains(pathText(document.path())) && now[pathText(document.path())].isEmpty();
        if (now == saved) {
            setStale(document.tab(), false);
        }
        if (isLost != watched.isLost) {
            setLost(document, watched, isLost);
            before = saved;
        }
        if (isLost || now == before || now == saved) {
            return;
        }
        const QStringList changed = takeWhatLosesNothing(document, rewrittenFiles(before, now), isFront);
        for (const QString& file : changed) {
            watched.seen[file] = (isFront ? now : before).value(file);
        }
        if (!changed.empty() && isFront) {
            offerToReload(document, changed);
        }
        watched.hasQuestion = !changed.empty() && !isFront;
    }

    /// A file goes and comes back when git checks out a branch that lacks it, and then one that has it.
    void setLost(SceneDocument& document, Watched& watched, bool isLost) {
        const QString notice = tr("%1 is no longer on disk. Save to write it again.").arg(pathText(document.path()));
        QUndoStack& history = document.undoStack();
        watched.isLost = isLost;
        if (!isLost) {
            context_.notices.withdrawNotice(notice);
            if (std::exchange(watched.lostClean, false)) {
                history.setClean();
            }
            return;
        }
        watched.lostClean = !document.isModified();
        history.resetClean();
        const auto noteEdit = [this, tab = document.tab()] {
            if (const auto found = watched_.find(tab); found != watched_.end()) {
                found->second.lostClean = false;
            }
        };
        connect(&history, &QUndoStack::indexChanged, this, noteEdit, Qt::SingleShotConnection);
        context_.notices.showNotice(notice);
    }

    /// Returns the files that are left.
    QStringList takeWhatLosesNothing(SceneDocument& document, QStringList changed, bool isFront) {
        if (isFront && !changed.empty()) {
            context_.unsavedWork.commitTyping();
        }
        const bool hasFile = !document.path().empty();
        const bool needsReload = changed.contains(pathText(document.path())) || document.undoStack().count() == 0;
        if (!changed.empty() && (document.isModified() || !hasFile || !needsReload)) {
            changed = files_.reloadUneditedPrefabs(document, changed);
        }
        if (changed.empty() || !hasFile || document.isModified()) {
            return changed;
        }
        const bool reloaded = files_.reload(document, !isFront);
        setStale(document.tab(), !reloaded);
        return reloaded || isFront ? QStringList() : changed;
    }

    void offerToReload(SceneDocument& document, const QStringList& changed) {
        const QString text =
            tr("%1 was changed by another program or tab, and you have unsaved changes here.").arg(changed.join(", "));
        const Question question{.title = tr("Changed on disk"),
                                .text = text,
                                .answers = {tr("&Reload and Lose Mine"), tr("&Keep Mine")},
                                .preferred = 1};
        if (document.path().empty()) {
            context_.notices.showNotice(text);
        } else if (ask(context_.window, question) == 0) {
            files_.reload(document);
        }
    }

    const SceneFilesContext context_;
    SceneFiles& files_;
    QFileSystemWatcher watcher_;
    QTimer debounce_; ///< Waits for a pause, since a checkout writes several files in turn.
    std::map<TabId, Watched> watched_;
    bool checking_ = false;
};

} // namespace

void watchDisk(const SceneFilesContext& context, SceneFiles& files) {
    new DiskWatcher(context, files);
}

} // namespace fw
