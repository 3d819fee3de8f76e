#include "editor/tree/clipboard.h"

#include "core/scene/references.h"
#include "editor/document/placement.h"
#include "editor/files/paths.h"
#include "editor/tree/object_edits.h"
#include "editor/window/dialogs.h"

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

/// What the text of a copy does not say.
struct CopyOrigin {
    QUuid document;
    QString folder;
    QHash<QByteArray, QList<double>> parentMatrices; ///< By the id of each topmost object that had a parent.

    [[nodiscard]] DMat4 parentMatrix(const ObjectId& id) const {
        const QList<double> numbers = parentMatrices.value(QByteArray::fromStdString(id));
        return numbers.size() == 16 ? glm::make_mat4(numbers.data()) : DMat4(1);
    }
};

template <class Visit>
void forEachObjectOf(Scene& scene, Visit visit) {
    std::for_each(scene.objects.begin(), scene.objects.end(), visit);
    for (Prefab& prefab : scene.prefabs) {
        std::for_each(prefab.objects.begin(), prefab.objects.end(), visit);
    }
}

std::vector<Prefab> prefabsUsedBy(const ObjectList& objects, const SceneDocument& document) {
    std::set<std::string> names;
    std::vector<const ObjectList*> waiting{&objects};
    while (!waiting.empty()) {
        const ObjectList* list = waiting.back();
        waiting.pop_back();
        for (const SceneObject& object : *list) {
            forEachReference(object, [&](const Reference& reference, const std::string& target) {
                const Prefab* prefab = reference.kind == ReferenceKind::Prefab ? document.findPrefab(target) : nullptr;
                if (prefab != nullptr && names.insert(target).second) {
                    waiting.push_back(&prefab->objects);
                }
            });
        }
    }
    std::vector<Prefab> used;
    std::copy_if(document.prefabs().begin(), document.prefabs().end(), std::back_inserter(used),
                 [&](const Prefab& prefab) { return names.contains(prefab.name); });
    return used;
}

void rebaseCopy(Scene& copy, const std::filesystem::path& folder) {
    rewriteFilePaths(copy, [&](std::string& path) { rebaseScenePath(path, copy.folder, folder); });
}

/// Whether a prefab that came with a copy can give way to one that the document has.
bool isSamePrefab(const Prefab& arrival, const Prefab& resident, const Registry& registry) {
    if (!arrival.file.path.empty() && arrival.file == resident.file) {
        return true;
    }
    // As text, so that a default that is spelt out equals one that is left out.
    const auto text = [&](const Prefab& prefab) {
        Scene scene;
        scene.objects = prefab.objects;
        return sceneText(scene, registry);
    };
    return text(arrival) == text(resident);
}

void renameClashingPrefabs(Scene& copy, const SceneDocument& document, const Registry& registry) {
    // A change of name makes its users differ in turn.
    for (bool renamed = true; std::exchange(renamed, false);) {
        for (Prefab& prefab : copy.prefabs) {
            const auto clashes = [&](const std::string& name) {
                const Prefab* resident = document.findPrefab(name);
                return resident != nullptr && !isSamePrefab(prefab, *resident, registry);
            };
            if (!clashes(prefab.name)) {
                continue;
            }
            std::string name;
            for (int number = 2; name.empty() || clashes(name) || copy.findPrefab(name) != nullptr; ++number) {
                name = prefab.name + ' ' + std::to_string(number);
            }
            // Other scenes know it by its old name, so the files of its users must stay as they are.
            for (Prefab& user : copy.prefabs) {
                user.file = usesPrefab(user, prefab.name) ? FilePath{} : user.file;
            }
            forEachObjectOf(copy, [&](SceneObject& object) { retargetPrefab(object, prefab.name, name); });
            prefab.name = name;
            renamed = true;
        }
    }
}

/// Within a prefab its own ids come first. One with a file of its own belongs to other scenes too, and is left alone.
void retargetSceneReferences(Prefab& prefab, std::unordered_map<ObjectId, ObjectId> newIds) {
    if (!prefab.file.path.empty()) {
        return;
    }
    for (const SceneObject& object : prefab.objects) {
        newIds.erase(object.id);
    }
    for (SceneObject& object : prefab.objects) {
        retargetObjects(object, newIds);
    }
}

} // namespace

std::unique_ptr<QMimeData> copyObjects(const SceneDocument& document, const std::vector<ObjectId>& ids,
                                       const Registry& registry) {
    Scene copy;
    copy.folder = document.folder();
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
    data->setText(QString::fromStdString(sceneText(copy, registry)));
    data->setData(originMimeType, bytes);
    return data;
}

Result<void> pasteObjects(SceneDocument& document, const QMimeData& data, const Registry& registry, const Place& place,
                          PasteKeeps keeps) {
    CopyOrigin origin;
    QDataStream stream(data.data(originMimeType));
    stream >> origin.document >> origin.folder >> origin.parentMatrices;
    const auto folder = origin.folder.isEmpty() ? document.folder() : pathOf(origin.folder);
    auto loaded = parseScene(data.text().toStdString(), registry, "clipboard", folder);
    if (!loaded) {
        return failure(data.text().contains("framewalk-scene") ? loaded.error().text()
                                                               : "The clipboard holds no objects.");
    }
    Scene& copy = loaded->scene;
    rebaseCopy(copy, document.folder());
    if (origin.document != document.identity()) {
        renameClashingPrefabs(copy, document, registry);
    }
    std::erase_if(copy.prefabs, [&](const Prefab& prefab) { return document.findPrefab(prefab.name) != nullptr; });

    const DMat4 newParent = document.worldMatrix(document.withinScope(place).parent);
    for (SceneObject& object : copy.objects) {
        if (object.parent.empty() && keeps == PasteKeeps::WorldTransform) {
            object.transform = keepInWorld(object.transform, origin.parentMatrix(object.id), newParent);
        }
    }
    const auto newIds = giveFreshIds(document, copy.objects);
    for (Prefab& prefab : copy.prefabs) {
        retargetSceneReferences(prefab, newIds);
    }
    return document.step(QObject::tr("Paste"), [&] {
        if (!copy.prefabs.empty()) {
            copy.prefabs.insert(copy.prefabs.begin(), document.prefabs().begin(), document.prefabs().end());
            document.setPrefabs({}, std::move(copy.prefabs));
        }
        return insertNamed(document, {}, std::move(copy.objects), place);
    });
}

} // namespace fw
