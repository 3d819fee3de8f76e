// The part of SceneFiles that takes changed prefab files into a document, and keeps its edits and its history.

#include "editor/model/base/qt_text.h"
#include "editor/panels/scene_files/scene_files.h"
#include "serialization/scene/scene_reader.h"

#include <framewalk/scene_file.h>

#include <algorithm>

namespace fw {
namespace {

/// The scene's prefabs, with those that the `files` hold read again. Those that the files now bring come last.
Result<std::vector<Prefab>> prefabsReadAgain(const SceneDocument& document, const QStringList& files) {
    const auto isStale = [&](const Prefab& prefab) { return files.contains(prefabFileOf(prefab, document.header())); };
    Scene holder;
    for (const Prefab& prefab : document.prefabs()) {
        if (!isStale(prefab)) {
            holder.prefabs.push_back(prefab);
        } else if (!prefab.file.path.empty()) {
            holder.prefabs.push_back({prefab.name, {}, prefab.file});
        }
    }
    auto read = parseSceneInSandbox(sceneText(holder, document.registry()), document.registry(), {}, document.folder(),
                                    document.header().sandbox);
    if (!read) {
        return read.error();
    }
    std::vector<Prefab> prefabs = document.prefabs();
    for (Prefab& fresh : read->scene.prefabs) {
        const auto known = std::ranges::find(prefabs, fresh.name, &Prefab::name);
        if (known == prefabs.end()) {
            prefabs.push_back(std::move(fresh));
        } else if (isStale(*known)) {
            known->objects = std::move(fresh.objects);
            known->contentComments = std::move(fresh.contentComments);
        }
    }
    return prefabs;
}

} // namespace

QStringList SceneFiles::reloadUneditedPrefabs(SceneDocument& document, QStringList changed) {
    Baseline baseline = baselines_[document.tab()];
    const auto fileOf = [&](const Prefab& prefab) { return prefabFileOf(prefab, document.header()); };
    QStringList taken = changed;
    taken.removeIf([&](const QString& file) {
        return file == pathText(document.path()) || std::ranges::any_of(document.prefabs(), [&](const Prefab& prefab) {
                   return fileOf(prefab) == file && baseline.isEdited(prefab);
               });
    });
    const DiskState now = readDiskState(taken);
    auto prefabs = taken.empty() ? Diagnostic() : prefabsReadAgain(document, taken);
    if (!prefabs) {
        return changed;
    }
    const auto isTaken = [&](const Prefab& prefab) { return taken.contains(fileOf(prefab)); };
    std::erase_if(baseline.prefabs, isTaken);
    std::copy_if(prefabs->begin(), prefabs->end(), std::back_inserter(baseline.prefabs), isTaken);

    const bool wasClean = !document.isModified();
    const int indexBefore = document.undoStack().index();
    document.setPrefabs(tr("Reload prefabs"), std::move(*prefabs));
    const int undoIndex = document.undoStack().index();
    for (const QString& file : taken) {
        if (undoIndex != indexBefore) {
            baseline.reloads.push_back({undoIndex, file, baseline.files.value(file)});
        }
        baseline.files[file] = now.value(file);
        changed.removeAll(file);
    }
    baseline.followHistory(document.header(), undoIndex, document.registry());
    setBaseline(document.tab(), std::move(baseline));
    if (wasClean) {
        document.undoStack().setClean();
    }
    return changed;
}

} // namespace fw
