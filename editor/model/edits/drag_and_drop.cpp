#include "editor/model/edits/drag_and_drop.h"

#include "core/base/text.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/fresh_ids.h"
#include "editor/model/edits/object_edits.h"

#include <QMimeData>

namespace fw {

std::optional<std::string> draggedPrefab(const QMimeData& data) {
    if (!data.hasFormat(prefabMimeType)) {
        return std::nullopt;
    }
    return data.data(prefabMimeType).toStdString();
}

Result<SceneObject> newInstanceOf(const SceneDocument& document, const std::string& prefab) {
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
    return instance;
}

Result<void> placeInstance(SceneDocument& document, const std::string& prefab, const Place& place,
                           std::optional<DVec3> position) {
    auto instance = newInstanceOf(document, prefab);
    if (!instance) {
        return instance.error();
    }
    instance->transform.position = position.value_or(instance->transform.position);
    return insertNamed(document, QObject::tr("Place %1").arg(toQString(prefab)), {std::move(*instance)}, place);
}

} // namespace fw
