#include "editor/model/edits/copied_scene.h"

#include "core/references/reference_tracker.h"
#include "core/references/saved_references.h"
#include "core/scene/comments.h"
#include "core/scene/references.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "serialization/scene/prefab_file.h"

#include <framewalk/scene_file.h>

#include <QDataStream>
#include <QIODevice>
#include <QMimeData>
#include <QUuid>
#include <set>

namespace fw {
namespace {

constexpr auto originMimeType = "application/x-framewalk-origin";

std::set<std::string> prefabsNamedIn(const ObjectList& objects, const Scene& scene, ReferenceIndex& index) {
    ScriptIdResolver resolver(scene);
    std::set<std::string> names;
    for (const SceneObject& object : objects) {
        collectPrefabsUsed(index, resolver, object, names);
    }
    return names;
}

/// Whether a pasted prefab equals one of the document's, which can then be used in its place.
bool isSamePrefab(const Prefab& pasted, const Prefab& existing, const Registry& registry) {
    if (!pasted.file.path.empty() && pasted.file == existing.file) {
        return true;
    }
    // As text, so that a default that is spelt out equals one that is left out.
    const auto text = [&](const Prefab& prefab) {
        Scene scene;
        scene.objects = prefab.objects;
        std::ranges::for_each(scene.objects, dropComments);
        return sceneText(scene, registry);
    };
    return text(pasted) == text(existing);
}

/// Adds the references that could not follow to `lost`.
void renameInCopy(Scene& copy, const std::string& oldName, const std::string& newName, const SceneDocument& document,
                  std::vector<std::string>& lost) {
    ReferenceIndex index = referenceIndexOf(document);
    ReferenceTracker tracker(index, copy, {.prefabs = {{oldName, newName}}});
    for (Prefab& user : copy.prefabs) {
        // Other scenes know it by its old name, so the files of its users must stay as they are.
        if (prefabsNamedIn(user.objects, copy, index).contains(oldName)) {
            user.file = {};
        }
        tracker.record(user);
    }
    for (const SceneObject& object : copy.objects) {
        tracker.record({}, object);
    }
    std::ranges::move(tracker.restore(copy, document.registry()), std::back_inserter(lost));
}

/// A scene has one entry for a prefab's file, under the name that it has chosen.
void adoptNamesOfSharedFiles(Scene& copy, const SceneDocument& document, std::vector<std::string>& lost) {
    for (const Prefab& own : document.prefabs()) {
        const auto pasted = std::ranges::find(copy.prefabs, own.file, &Prefab::file);
        if (!own.file.path.empty() && pasted != copy.prefabs.end() && copy.findPrefab(own.name) == nullptr) {
            renameInCopy(copy, std::string(pasted->name), own.name, document, lost);
        }
    }
}

void renameClashingPrefabs(Scene& copy, const SceneDocument& document, std::vector<std::string>& lost) {
    // Renaming a prefab changes the prefabs that use it, which may then need renaming too.
    for (bool renamed = true; std::exchange(renamed, false);) {
        for (Prefab& prefab : copy.prefabs) {
            const auto clashes = [&](const std::string& name) {
                const Prefab* existing = document.findPrefab(name);
                return existing != nullptr && !isSamePrefab(prefab, *existing, document.registry());
            };
            if (!clashes(prefab.name)) {
                continue;
            }
            std::string name;
            for (int number = 2; name.empty() || clashes(name) || copy.findPrefab(name) != nullptr; ++number) {
                name = prefab.name + ' ' + std::to_string(number);
            }
            renameInCopy(copy, prefab.name, name, document, lost);
            renamed = true;
        }
    }
}

} // namespace

std::vector<Prefab> prefabsUsedBy(const ObjectList& objects, const SceneDocument& document) {
    ReferenceIndex index = referenceIndexOf(document);
    std::set<std::string> names;
    std::vector<const ObjectList*> waiting{&objects};
    while (!waiting.empty()) {
        const ObjectList* list = waiting.back();
        waiting.pop_back();
        for (const std::string& name : prefabsNamedIn(*list, document.header(), index)) {
            const Prefab* prefab = document.findPrefab(name);
            if (prefab != nullptr && names.insert(name).second) {
                waiting.push_back(&prefab->objects);
            }
        }
    }
    std::vector<Prefab> used;
    std::copy_if(document.prefabs().begin(), document.prefabs().end(), std::back_inserter(used),
                 [&](const Prefab& prefab) { return names.contains(prefab.name); });
    return used;
}

std::unique_ptr<QMimeData> writeCopy(const SceneDocument& document, ObjectList objects, const ParentMatrices& parents) {
    Scene copy;
    copy.folder = document.folder();
    copy.sandbox = document.header().sandbox;
    copy.pathInProject = document.header().pathInProject;
    copy.objects = std::move(objects);
    copy.prefabs = prefabsUsedBy(copy.objects, document);

    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream << document.identity() << pathText(document.folder()) << parents;
    auto data = std::make_unique<QMimeData>();
    data->setText(QString::fromStdString(sceneText(copy, document.registry())));
    data->setData(originMimeType, bytes);
    return data;
}

Result<CopiedScene> readCopy(const SceneDocument& document, const QMimeData& data) {
    QUuid source;
    QString sourceFolder;
    ParentMatrices parents;
    QDataStream stream(data.data(originMimeType));
    stream >> source >> sourceFolder >> parents;
    const auto folder = sourceFolder.isEmpty() ? document.folder() : pathOf(sourceFolder);
    auto loaded = parseScene(data.text().toStdString(), document.registry(), "clipboard", folder);
    if (!loaded) {
        return failure(data.text().contains("framewalk-scene") ? loaded.error().text()
                                                               : "The clipboard holds no objects.");
    }
    CopiedScene copied{.scene = std::move(loaded->scene), .parents = parents};
    Scene& copy = copied.scene;
    rewriteFilePaths(copy, [&](std::string& path) { rebaseScenePath(path, copy.folder, document.folder()); });
    copy.folder = document.folder();
    copy.sandbox = document.header().sandbox;
    copy.pathInProject = document.header().pathInProject;
    if (source != document.identity()) {
        adoptNamesOfSharedFiles(copy, document, copied.lost);
        renameClashingPrefabs(copy, document, copied.lost);
    }
    std::erase_if(copy.prefabs, [&](const Prefab& prefab) { return document.findPrefab(prefab.name) != nullptr; });
    for (Prefab& prefab : copy.prefabs) {
        prefab.broughtBy = {}; // The file that brought it need not come along.
    }
    keepUnmatchedPrefabsInScene(copy, document.registry()); // The text is untrusted, and could name any file.
    copy.prefabs.insert(copy.prefabs.begin(), document.prefabs().begin(), document.prefabs().end());
    return copied;
}

} // namespace fw
