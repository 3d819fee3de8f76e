#include "editor/model/document/document_references.h"

#include "core/scene/scene_folder.h"
#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"

#include <QDir>

namespace fw {

ReferenceIndex referenceIndexOf(const SceneDocument& document) {
    return ReferenceIndex([folder = SceneFolder(document.header())](const FilePath& file) {
        return folder.readScript(file, scriptFileBytes);
    });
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
    return {QDir(pathText(document.folder())).relativeFilePath(file).toStdString()};
}

} // namespace fw
