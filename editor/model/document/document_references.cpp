#include "editor/model/document/document_references.h"

#include "core/scene/scene_folder.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"

#include <QDir>

namespace fw {

ReferenceIndex referenceIndexOf(const SceneDocument& document) {
    return ReferenceIndex(SceneFolder(document.header()));
}

void reportLostReferences(SceneDocument& document, const std::vector<std::string>& lost) {
    QStringList lines = toQStringList(lost);
    lines.removeDuplicates();
    if (!lines.isEmpty()) {
        emit document.referencesLost(lines);
    }
}

bool isFreeId(const SceneDocument& document, std::string_view id) {
    return document.node(id) == nullptr && document.sceneNode(id) == nullptr;
}

FilePath pathInScene(const SceneDocument& document, const QString& file) {
    const QDir folder(pathText(document.folder()));
    // The scene's folder has its links resolved, so a file that is named through a link would seem to lie far away.
    const QString asNamed = folder.relativeFilePath(file);
    const QString resolved = folder.relativeFilePath(pathText(fullPath(pathOf(file))));
    return {(resolved.count("../") < asNamed.count("../") ? resolved : asNamed).toStdString()};
}

} // namespace fw
