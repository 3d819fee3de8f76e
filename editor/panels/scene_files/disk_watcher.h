#pragma once

#include "editor/panels/scene_files/scene_files.h"
#include "editor/panels/scene_files/scene_files_context.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

namespace fw {

/// Notices when another program changes the document's files. It reloads a clean document, and otherwise asks.
class DiskWatcher final : public QObject {
    Q_OBJECT

public:
    DiskWatcher(const SceneFilesContext& context, SceneFiles& files);

private:
    using Stamps = QList<std::pair<QDateTime, qint64>>;

    void restart();
    void watch();
    [[nodiscard]] Stamps readStamps() const;
    void check();
    void offerToReload(const QStringList& rewritten);

    const SceneFilesContext context_;
    SceneFiles& files_;
    QFileSystemWatcher watcher_;
    QTimer debounce_; ///< Waits for a pause, since a checkout writes several files in turn.
    DiskState seen_;  ///< The user hears of each change once.
    Stamps stamps_;   ///< Times and sizes, so that a change to another file in the folder reads nothing.
};

} // namespace fw
