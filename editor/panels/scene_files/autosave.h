#pragma once

#include "editor/model/files/recovery_slot.h"
#include "editor/panels/scene_files/scene_files.h"

#include <QTimer>
#include <future>

namespace fw {

/// Keeps a copy of a modified document beside the settings, and recovers the copies left by editors that crashed.
class Autosave final : public QObject {
    Q_OBJECT

public:
    Autosave(const SceneFilesContext& context, SceneFiles& files);
    ~Autosave() override;

    [[nodiscard]] bool hasAbandonedWork() const { return !RecoverySlot::abandoned(folder_).empty(); }
    /// Asks about each abandoned copy, and says whether one was recovered. Further ones get windows of their own.
    bool offerRecovery();

private:
    void noteChange();
    void write();
    bool finishWriting();
    void clear();
    bool recover(const RecoverySlot& slot);

    const SceneFilesContext context_;
    SceneFiles& files_;
    QString folder_;
    DiskState baseline_; ///< This and the next are copies, since `files_` may be destroyed first.
    std::vector<Prefab> baselinePrefabs_;
    std::unique_ptr<RecoverySlot> slot_; ///< Made when first needed.
    QTimer timer_;
    std::future<bool> writing_;
};

} // namespace fw
