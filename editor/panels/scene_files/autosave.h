#pragma once

#include "editor/model/files/recovery_slot.h"
#include "editor/panels/scene_files/scene_files.h"

#include <QTimer>
#include <future>
#include <set>

namespace fw {

/// Keeps a copy of each modified tab beside the settings, and recovers the copies left by editors that crashed.
class Autosave final : public QObject {
    Q_OBJECT

public:
    Autosave(const SceneFilesContext& context, SceneFiles& files, QObject& parent); ///< `files` must outlive it.
    ~Autosave() override;

    [[nodiscard]] bool hasAbandonedWork() const { return !RecoverySlot::abandoned(folder_).empty(); }
    /// Asks once about all abandoned copies, and says whether one was recovered. Each gets a tab.
    bool offerRecovery();

private:
    void noteChange(TabId tab);
    void write();
    bool finishWriting();
    void clear(TabId tab);
    bool recover(const RecoverySlot& slot);

    const SceneFilesContext context_;
    SceneFiles& files_;
    QString folder_;
    std::map<TabId, std::unique_ptr<RecoverySlot>> slots_; ///< Each is made when first needed.
    std::set<TabId> outdated_;
    QTimer timer_;
    std::future<bool> writing_;
};

} // namespace fw
