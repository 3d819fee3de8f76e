#include "editor/model/edits/drag_and_drop.h"

#include "core/base/text.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "editor/model/document/fresh_ids.h"
#include "editor/model/edits/object_edits.h"

#include <QFileInfo>
#include <QMimeData>
#include <QUrl>

namespace fw {

std::optional<std::string> draggedPrefab(const QMimeData& data) {
    if (!data.hasFormat(prefabMimeType)) {
        return std::nullopt;
    }
    return data.data(prefabMimeType).toStdString();
}

Result<void> placeInstance(SceneDocument& document, const std::string& prefab, const Place& place,
                           std::optional<DVec3> position) {
    const Prefab* source = document.findPrefab(prefab);
    if (source == nullptr || source->objects.empty()) {
        return failure("There is no prefab " + inQuotes(prefab) + ".");
    }
    const SceneObject& root = source->objects.front();
    SceneObject instance;
    instance.id = freshId(document, prefab);
    instance.name = prefab;
    instance.prefab = prefab;
    instance.enabled = root.enabled;
    instance.transform = root.transform;
    instance.transform.position = position.value_or(root.transform.position);
    return insertNamed(document, QObject::tr("Place %1").arg(toQString(prefab)), {std::move(instance)}, place);
}

QStringList draggedModels(const QMimeData& data) {
    QStringList files;
    for (const QUrl& url : data.urls()) {
        const QString file = url.toLocalFile();
        if (!file.endsWith(".glb", Qt::CaseInsensitive) && !file.endsWith(".gltf", Qt::CaseInsensitive)) {
            return {};
        }
        files << file;
    }
    return files;
}

Result<void> insertModels(SceneDocument& document, const QStringList& files, const Place& place) {
    ObjectList objects;
    for (const QString& file : files) {
        SceneObject& object = objects.emplace_back();
        object.id = freshId(document, QFileInfo(file).completeBaseName().toStdString());
        object.name = QFileInfo(file).completeBaseName().toStdString();
        object.components.push_back({"Mesh", {}, {{"file", pathInScene(document, file)}}});
    }
    return document.insert(QObject::tr("Add model"), std::move(objects), place);
}

} // namespace fw
