#pragma once

#include <framewalk/value.h>

namespace fw {

/// All that one edit, step, undo or redo did to the objects in scope.
struct DocumentChange {
    bool reset = false;     ///< Another scene or scope, or instances were rebuilt: read everything again.
    bool structure = false; ///< Objects were added, removed or moved. Set with `reset` too.
    bool prefabs = false;
    bool settings = false; ///< The settings or the description changed.
    /// Those that were added, or whose own values changed; not their descendants. One may be gone again.
    std::vector<ObjectId> objects;

    [[nodiscard]] bool empty() const { return !reset && !structure && !prefabs && !settings && objects.empty(); }
};

} // namespace fw
