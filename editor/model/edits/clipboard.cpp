#include "editor/model/edits/clipboard.h"

#include "core/base/text.h"
#include "core/scene/references.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "editor/model/document/fresh_ids.h"
#include "editor/model/document/placement.h"
#include "editor/model/edits/component_edits.h"
#include "editor/model/edits/copied_scene.h"
#include "editor/model/edits/object_edits.h"

#include <QMimeData>
#include <glm/gtc/type_ptr.hpp>

namespace fw {
namespace {

constexpr auto componentMimeType = "application/x-framewalk-component";

DMat4 parentMatrixIn(const ParentMatrices& parents, const ObjectId& id) {
    const QList<double> numbers = parents.value(QByteArray::fromStdString(id));
    return numbers.size() == 16 ? glm::make_mat4(numbers.data()) : DMat4(1);
}

QString pasteText(const ObjectList& objects) {
    const auto tops = std::ranges::count(objects, ObjectId(), &SceneObject::parent);
    return tops == 1 ? QObject::tr("Paste %1").arg(toQString(objects.front().displayName()))
                     : QObject::tr("Paste %L1 objects").arg(tops);
}

Result<void> useCopiedComponent(SceneDocument& document, const QString& text, const QMimeData& data,
                                const std::function<Result<void>(const ComponentData&)>& use) {
    auto copied =
        copiedComponentType(data).empty() ? failure("The clipboard holds no component.") : readCopy(document, data);
    if (!copied || copied->scene.objects.size() != 1 || copied->scene.objects.front().components.size() != 1) {
        return copied ? failure("The clipboard holds no component.") : copied.error();
    }
    const SceneObject& holder = copied->scene.objects.front();
    forEachReference(holder, [&](const Reference& reference, const std::string& target) {
        if (reference.kind == ReferenceKind::Object && prefabOfSpawnedId(target).empty() &&
            isFreeId(document, target)) {
            copied->lost.push_back("this scene has no object " + inQuotes(target));
        }
    });
    return document.step(text, [&] {
        document.setPrefabs({}, std::move(copied->scene.prefabs));
        auto used = use(holder.components.front());
        if (used) {
            reportLostReferences(document, copied->lost);
        }
        return used;
    });
}

} // namespace

std::unique_ptr<QMimeData> copyObjects(const SceneDocument& document, const std::vector<ObjectId>& ids) {
    ObjectList objects = document.subtrees(ids);
    if (objects.empty()) {
        return nullptr;
    }
    ParentMatrices parents;
    const std::vector<ObjectId> topList = document.topmost(ids);
    const std::unordered_set<ObjectId> tops(topList.begin(), topList.end());
    for (SceneObject& object : objects) {
        if (tops.contains(object.id) && !object.parent.empty()) {
            const DMat4 matrix = document.worldMatrix(std::exchange(object.parent, {}));
            parents.insert(QByteArray::fromStdString(object.id), {glm::value_ptr(matrix), glm::value_ptr(matrix) + 16});
        }
    }
    return writeCopy(document, std::move(objects), parents);
}

Result<void> pasteObjects(SceneDocument& document, const QMimeData& data, const Place& place, PasteKeeps keeps) {
    auto copied = readCopy(document, data);
    if (!copied) {
        return copied.error();
    }
    Scene& copy = copied->scene;
    const DMat4 newParent = document.worldMatrix(document.withinScope(place).parent);
    std::vector<std::size_t> distorted;
    for (SceneObject& object : copy.objects) {
        if (object.parent.empty() && keeps == PasteKeeps::WorldTransform) {
            const DMat4 oldParent = parentMatrixIn(copied->parents, object.id);
            const DMat4 before = oldParent * toMatrix(object.transform);
            object.transform = keepInWorld(object.transform, oldParent, newParent);
            if (!looksAlike(before, newParent * toMatrix(object.transform))) {
                distorted.push_back(static_cast<std::size_t>(&object - copy.objects.data()));
            }
        }
    }
    std::ranges::move(replaceTakenIds(document, copy), std::back_inserter(copied->lost));
    std::vector<ObjectId> distortedIds; // Only now are the ids final.
    std::ranges::transform(distorted, std::back_inserter(distortedIds),
                           [&](std::size_t index) { return copy.objects[index].id; });
    return document.step(pasteText(copy.objects), [&] {
        document.setPrefabs({}, std::move(copy.prefabs));
        auto inserted = insertNamed(document, {}, std::move(copy.objects), place);
        if (inserted) {
            reportLostReferences(document, copied->lost);
            if (!distortedIds.empty()) {
                emit document.transformsLost(distortedIds);
            }
        }
        return inserted;
    });
}

std::unique_ptr<QMimeData> copyComponent(const SceneDocument& document, ComponentData component) {
    SceneObject holder;
    holder.id = freshId(document, component.type);
    holder.name = component.type;
    holder.components.push_back(std::move(component));
    auto data = writeCopy(document, {holder});
    data->setData(componentMimeType, QByteArray::fromStdString(holder.name));
    return data;
}

std::string copiedComponentType(const QMimeData& data) {
    return data.data(componentMimeType).toStdString();
}

Result<void> pasteComponent(SceneDocument& document, const QMimeData& data, const std::vector<ObjectId>& ids) {
    const QString text =
        QObject::tr("Paste %1 into %2").arg(toQString(copiedComponentType(data)), objectsText(document, ids));
    return useCopiedComponent(document, text, data,
                              [&](const ComponentData& copy) { return addComponent(document, ids, copy); });
}

Result<void> pasteComponentValues(SceneDocument& document, const QMimeData& data, const std::vector<ObjectId>& ids,
                                  const ComponentKey& key) {
    const QString text = QObject::tr("Paste values into %1");
    const auto replace = [&](const ComponentData& copy) -> Result<void> {
        if (copy.type != key.type) {
            return failure("The clipboard holds a " + copy.type + ", and not a " + key.type + ".");
        }
        return changeComponent(document, text, ids, key, [&](const SceneObject& /*object*/, ComponentData& it) {
            it.properties = copy.properties;
        });
    };
    return useCopiedComponent(document, text.arg(componentText(document, ids, key)), data, replace);
}

} // namespace fw
