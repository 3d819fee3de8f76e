#include "editor/panels/scene_files/scene_files.h"

#include "editor/model/base/qt_text.h"
#include "editor/shell/dialogs.h"

#include <QApplication>
#include <QDateTime>
#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QTimer>

namespace fw {
namespace {

class DiskWatcher final : public QObject {
public:
    DiskWatcher(const SceneFilesContext& context, SceneFiles& files)
        : QObject(&context.window), context_(context), files_(files) {
        debounce_.setSingleShot(true);
        debounce_.setInterval(200);
        const auto checkSoon = [this] {
            if (!debounce_.isActive()) {
                debounce_.start();
            }
        };
        connect(&debounce_, &QTimer::timeout, this, &DiskWatcher::check);
        connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, checkSoon);
        connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] {
            stamps_.clear();
            debounce_.start();
        });
        // Network drives send no notifications.
        connect(qApp, &QGuiApplication::applicationStateChanged, this, checkSoon);
        connect(&files, &SceneFiles::baselineChanged, this, &DiskWatcher::restart);
    }

private:
    using Stamps = QList<std::pair<QDateTime, qint64>>;

    void restart() {
        seen_ = files_.baseline();
        stamps_ = readStamps();
        watch();
    }

    void watch() {
        if (const QStringList old = watcher_.files() + watcher_.directories(); !old.empty()) {
            watcher_.removePaths(old);
        }
        // A file that is replaced by renaming, or deleted and written again, shows only in its folder.
        for (const QString& file : seen_.keys()) {
            for (const QString& path : {file, QFileInfo(file).path()}) {
                if (QFileInfo::exists(path)) {
                    watcher_.addPath(path);
                }
            }
        }
    }

    [[nodiscard]] Stamps readStamps() const {
        Stamps stamps;
        for (const QString& file : seen_.keys()) {
            const QFileInfo info(file);
            stamps.emplaceBack(info.lastModified(), info.size());
        }
        return stamps;
    }

    void check() {
        SceneDocument& document = context_.document;
        if (document.path().empty() || readStamps() == stamps_) {
            return;
        }
        if (files_.isSaving() || QApplication::activeModalWidget() != nullptr || document.inGesture() ||
            context_.session.isActive()) {
            debounce_.start(); // A reload would end what the user is doing.
            return;
        }
        watch();
        stamps_ = readStamps();
        DiskState now;
        runWithProgress(context_.window, tr("Checking %1…").arg(document.name()),
                        [&] { now = readDiskState(seen_.keys()); });
        const DiskState before = std::exchange(seen_, now);
        if (now == before || now == files_.baseline()) {
            return;
        }
        const QString sceneFile = pathText(document.path());
        if (now.value(sceneFile).isEmpty()) {
            document.undoStack().resetClean();
            context_.notices.showNotice(tr("%1 is no longer on disk. Save to write it again.").arg(sceneFile));
        } else if (const QStringList changed = rewrittenFiles(before, now); !changed.empty()) {
            offerToReload(changed);
        }
    }

    void offerToReload(const QStringList& rewritten) {
        context_.unsavedWork.commitTyping();
        const QStringList changed =
            context_.document.isModified() ? files_.reloadUneditedPrefabs(rewritten) : rewritten;
        if (changed.empty()) {
            return;
        }
        const Question question{
            .title = tr("Changed on disk"),
            .text = tr("%1 was changed by another program, and you have unsaved changes here.").arg(changed.join(", ")),
            .answers = {tr("&Reload and Lose Mine"), tr("&Keep Mine")},
            .preferred = 1};
        if (!context_.document.isModified() || ask(context_.window, question) == 0) {
            files_.reload();
        }
    }

    const SceneFilesContext context_;
    SceneFiles& files_;
    QFileSystemWatcher watcher_;
    QTimer debounce_; ///< Waits for a pause, since a checkout writes several files in turn.
    DiskState seen_;  ///< The user hears of each change once.
    Stamps stamps_;   ///< Times and sizes, so that a change to another file in the folder reads nothing.
};

} // namespace

void watchDisk(const SceneFilesContext& context, SceneFiles& files) {
    new DiskWatcher(context, files);
}

} // namespace fw
