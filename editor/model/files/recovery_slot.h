#pragma once

#include "editor/model/files/disk_state.h"

#include <framewalk/registry.h>

#include <QDateTime>
#include <QLockFile>

namespace fw {

class FileMoves;

/// What a copy of a scene needs to become the same document again.
struct SceneOrigin {
    QString name;
    QString path; ///< Empty for a scene that had no file.
    QString folder;
    QString sandbox;
    DiskState baseline;
    /// The names of the prefabs that differed from their files. None if the copy does not record them.
    std::optional<QStringList> editedPrefabs;
    QString prefabFile{};    ///< As `SceneContent::prefabFile`.
    QString pathInProject{}; ///< A sandbox has no project file by which to find it again.
};

/// A place for one tab's autosave: `ID.json` is the scene, `ID.origin` says where it belongs, and `ID.lock` is held
/// for as long as the window lives.
class RecoverySlot {
public:
    /// A new one, locked. The folder is made if need be.
    [[nodiscard]] static std::unique_ptr<RecoverySlot> make(const QString& folder);
    /// Those that hold a scene and whose window is gone, locked, the latest first.
    [[nodiscard]] static std::vector<std::unique_ptr<RecoverySlot>> abandoned(const QString& folder);

    explicit RecoverySlot(const QString& stem);

    Result<void> write(const Scene& scene, const SceneOrigin& origin, const Registry& registry) const;
    void clear() const;
    /// Updates the copy as its tab would have been. One that cannot be read is left alone.
    Result<void> followMoves(const FileMoves& moves, const Registry& registry) const;

    [[nodiscard]] QString sceneFile() const { return stem_ + ".json"; }
    [[nodiscard]] QDateTime writtenAt() const;
    [[nodiscard]] SceneOrigin origin() const;
    [[nodiscard]] Result<Scene> read(const Registry& registry) const;

private:
    [[nodiscard]] QString originFile() const { return stem_ + ".origin"; }

    QString stem_;
    QLockFile lock_;
};

} // namespace fw
