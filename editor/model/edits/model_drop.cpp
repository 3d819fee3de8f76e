#include "editor/model/edits/model_drop.h"

#include "editor/model/document/document_references.h"

#include <QFileInfo>
#include <QMimeData>
#include <QUrl>

namespace fw {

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
        object.id = document.freshId();
        object.name = QFileInfo(file).completeBaseName().toStdString();
        object.components.push_back({"Mesh", {}, {{"file", pathInScene(document, file)}}});
    }
    return document.insert(QObject::tr("Add model"), std::move(objects), place);
}

} // namespace fw
