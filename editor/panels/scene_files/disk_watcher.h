#pragma once

#include "editor/panels/scene_files/scene_files.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

namespace fw {

/// Notices when another program changes the document's files. It reloads a clean document, and otherwise asks.
class DiskWatcher final : public QObject {
    Q_OBJECT

public:
    DiskWatcher(Workspace& workspace, SceneFiles& files);

private:
    using Stamps = QList<std::pair<QDateTime, qint64>>;

    void restart();
    void watch();
    [[nodiscard]] Stamps readStamps() const;
    void check();
    void offerToReload(const QStringList& rewritten);

    Workspace& workspace_;
    SceneFiles& files_;
    QFileSystemWatcher watcher_;
    QTimer quiet_;   ///< A checkout writes several files, one after another.
    DiskState seen_; ///< The user hears of each change once.
    Stamps stamps_;  ///< They spare reading the files whenever a neighbour changes.
};

} // namespace fw
