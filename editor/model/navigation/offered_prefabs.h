#pragma once

#include "core/debug/history/moment.h"
#include "editor/model/document/scene_document.h"

namespace fw {

/// Those that can be spawned at that moment, or without one the document's.
[[nodiscard]] inline std::vector<const Prefab*> prefabsAt(const Moment* moment, const SceneDocument& document) {
    if (moment != nullptr) {
        return moment->prefabs();
    }
    std::vector<const Prefab*> prefabs;
    for (const Prefab& prefab : document.prefabs()) {
        prefabs.push_back(&prefab);
    }
    return prefabs;
}

} // namespace fw
