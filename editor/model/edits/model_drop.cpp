#include "editor/model/edits/model_drop.h"

#include "core/base/text.h"

#include <QDir>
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
    const QDir folder(QString::fromStdString(pathToUtf8(document.folder())));
    ObjectList objects;
    for (const QString& file : files) {
        SceneObject& object = objects.emplace_back();
        object.id = document.freshId();
        object.name = QFileInfo(file).completeBaseName().toStdString();
        object.components.push_back({"Mesh", {}, {{"file", FilePath{folder.relativeFilePath(file).toStdString()}}}});
    }
    return document.insert(QObject::tr("Add model"), std::move(objects), place);
}

} // namespace fw
