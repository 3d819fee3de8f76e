#include "editor/model/files/baseline.h"

#include "serialization/scene/prefab_file.h"

#include <algorithm>

namespace fw {

bool Baseline::isEdited(const Prefab& prefab) const {
    return std::ranges::find(prefabs, prefab) == prefabs.end();
}

void Baseline::setFiles(DiskState state) {
    earlierFiles.insert(files);
    files = std::move(state);
}

bool Baseline::followHistory(const Scene& scene, int undoIndex, const Registry& registry) {
    const DiskState before = files;
    // A prefab that is added or pasted brings a file, which another program may change like any other.
    for (const Prefab& prefab : scene.prefabs) {
        const QString file = prefabFileOf(prefab, scene);
        if (prefab.file.path.empty() || file.isEmpty() || files.contains(file)) {
            continue;
        }
        files.insert(readDiskState({file}));
        const auto onDisk = compareWithFile(prefab, SceneFolder(scene), registry);
        if (onDisk && onDisk->state == PrefabFileComparison::State::Same) {
            std::copy_if(scene.prefabs.begin(), scene.prefabs.end(), std::back_inserter(prefabs),
                         [&](const Prefab& held) { return prefabFileOf(held, scene) == file; });
        } else if (earlierFiles.contains(file)) {
            files[file] = earlierFiles[file]; // Undo restored the prefab as it was at that baseline.
        }
    }
    // After a reload is undone, the document lacks the file's change, so saving must ask before overwriting it.
    for (; !reloads.empty() && reloads.back().undoIndex > undoIndex; reloads.pop_back()) {
        files[reloads.back().file] = reloads.back().digestBefore;
    }
    return files != before;
}

} // namespace fw
