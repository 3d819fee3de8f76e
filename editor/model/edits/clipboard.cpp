#include "editor/model/edits/clipboard.h"

#include "core/references/reference_tracker.h"
#include "core/references/saved_references.h"
#include "core/scene/comments.h"
#include "core/scene/references.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "editor/model/document/placement.h"
#include "editor/model/edits/object_edits.h"
#include "serialization/scene/prefab_file.h"

#include <framewalk/scene_file.h>

#include <QDataStream>
#include <QIODevice>
#include <QMimeData>
#include <QUuid>
#include <glm/gtc/type_ptr.hpp>
#include <set>

namespace fw {
namespace {

constexpr auto originMimeType = "application/x-framewalk-origin";

/// What the clipboard holds besides the scene text.
struct CopyOrigin {
    QUuid document;
    QString folder;
    QHash<QByteArray, QList<double>> parentMatrices; ///< By the id of each topmost object that had a parent.

    [[nodiscard]] DMat4 parentMatrix(const ObjectId& id) const {
        const QList<double> numbers = parentMatrices.value(QByteArray::fromStdString(id));
        return numbers.size() == 16 ? glm::make_mat4(numbers.data()) : DMat4(1);
    }
};

std::set<std::string> prefabsNamedIn(const ObjectList& objects, const Scene& scene, ReferenceIndex& index) {
    ScriptIdResolver resolver(scene);
    std::set<std::string> names;
    for (const SceneObject& object : objects) {
        collectPrefabsUsed(index, resolver, object, names);
    }
    return names;
}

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

std::unique_ptr<QMimeData> copyObjects(const SceneDocument& document, const std::vector<ObjectId>& ids) {
    Scene copy;
    copy.folder = document.folder();
    copy.sandbox = document.header().sandbox;
    copy.objects = document.subtrees(ids);
    if (copy.objects.empty()) {
        return nullptr;
    }
    copy.prefabs = prefabsUsedBy(copy.objects, document);

    CopyOrigin origin{document.identity(), pathText(document.folder()), {}};
    const std::vector<ObjectId> topList = document.topmost(ids);
    const std::unordered_set<ObjectId> tops(topList.begin(), topList.end());
    for (SceneObject& object : copy.objects) {
        if (tops.contains(object.id) && !object.parent.empty()) {
            const DMat4 matrix = document.worldMatrix(std::exchange(object.parent, {}));
            origin.parentMatrices.insert(QByteArray::fromStdString(object.id),
                                         {glm::value_ptr(matrix), glm::value_ptr(matrix) + 16});
        }
    }
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream << origin.document << origin.folder << origin.parentMatrices;
    auto data = std::make_unique<QMimeData>();
    data->setText(QString::fromStdString(sceneText(copy, document.registry())));
    data->setData(originMimeType, bytes);
    return data;
}

Result<void> pasteObjects(SceneDocument& document, const QMimeData& data, const Place& place, PasteKeeps keeps) {
    CopyOrigin origin;
    QDataStream stream(data.data(originMimeType));
    stream >> origin.document >> origin.folder >> origin.parentMatrices;
    const auto folder = origin.folder.isEmpty() ? document.folder() : pathOf(origin.folder);
    auto loaded = parseScene(data.text().toStdString(), document.registry(), "clipboard", folder);
    if (!loaded) {
        return failure(data.text().contains("framewalk-scene") ? loaded.error().text()
                                                               : "The clipboard holds no objects.");
    }
    Scene& copy = loaded->scene;
    rewriteFilePaths(copy, [&](std::string& path) { rebaseScenePath(path, copy.folder, document.folder()); });
    copy.folder = document.folder();
    copy.sandbox = document.header().sandbox;
    std::vector<std::string> lost;
    if (origin.document != document.identity()) {
        renameClashingPrefabs(copy, document, lost);
    }
    std::erase_if(copy.prefabs, [&](const Prefab& prefab) { return document.findPrefab(prefab.name) != nullptr; });
    keepUnmatchedPrefabsInScene(copy, document.registry()); // The text is untrusted, and could name any file.

    const DMat4 newParent = document.worldMatrix(document.withinScope(place).parent);
    std::vector<std::size_t> distorted;
    for (SceneObject& object : copy.objects) {
        if (object.parent.empty() && keeps == PasteKeeps::WorldTransform) {
            const DMat4 oldParent = origin.parentMatrix(object.id);
            const DMat4 before = oldParent * toMatrix(object.transform);
            object.transform = keepInWorld(object.transform, oldParent, newParent);
            if (!looksAlike(before, newParent * toMatrix(object.transform))) {
                distorted.push_back(static_cast<std::size_t>(&object - copy.objects.data()));
            }
        }
    }
    copy.prefabs.insert(copy.prefabs.begin(), document.prefabs().begin(), document.prefabs().end());
    std::ranges::move(replaceTakenIds(document, copy), std::back_inserter(lost));
    std::vector<ObjectId> distortedIds; // Only now are the ids final.
    std::ranges::transform(distorted, std::back_inserter(distortedIds),
                           [&](std::size_t index) { return copy.objects[index].id; });
    return document.step(QObject::tr("Paste"), [&] {
        document.setPrefabs({}, std::move(copy.prefabs));
        auto inserted = insertNamed(document, {}, std::move(copy.objects), place);
        if (inserted) {
            reportLostReferences(document, lost);
            if (!distortedIds.empty()) {
                emit document.transformsLost(distortedIds);
            }
        }
        return inserted;
    });
}

} // namespace fw
