#pragma once

#include "editor/model/files/disk_state.h"

#include <framewalk/registry.h>

namespace fw {

/// A document's files as they were when it was last loaded or saved. By it the editor tells the user's edits from
/// changes that were made elsewhere.
struct Baseline {
    /// An undo step that reloaded a prefab whose file had changed.
    struct Reload {
        int undoIndex = 0; ///< After it.
        QString file;
        QString digestBefore;
    };

    DiskState files{};
    std::vector<Prefab> prefabs{}; ///< As their files held them. Saving does not write the file of an unchanged one.
    DiskState earlierFiles{};      ///< Also those that the document no longer names.
    std::vector<Reload> reloads{};

    [[nodiscard]] bool isEdited(const Prefab& prefab) const;
    void setFiles(DiskState state);
    /// Call after each step, undo and redo. True if `files` has changed.
    bool followHistory(const Scene& scene, int undoIndex, const Registry& registry);
};

} // namespace fw
