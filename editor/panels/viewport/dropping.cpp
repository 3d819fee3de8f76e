#include "editor/panels/viewport/dropping.h"

#include "core/base/transform_math.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/edits/drag_and_drop.h"
#include "editor/model/edits/file_edits.h"
#include "editor/panels/viewport/grid.h"
#include "editor/panels/viewport/picking.h"

#include <QFileInfo>
#include <QMimeData>
#include <QUrl>
#include <glm/glm.hpp>

namespace fw::gfx {

Dragged::Dragged(const QMimeData& data)
    : prefab(draggedPrefab(data)),
      placeable(draggedFiles(data, {ProjectFileKind::Prefab, ProjectFileKind::Model, ProjectFileKind::Image})),
      assignable(data.urls().size() == 1
                     ? draggedFiles(data, {ProjectFileKind::Script, ProjectFileKind::Image}).value(0)
                     : QString()) {}

Vec3 dropPoint(const RenderScene& renderScene, const View& view, QPointF pixel, Vec3 focus) {
    const Ray ray = view.rayThrough(pixel);
    const int axis = gridNormalAxis(view);
    if (const auto hit = axis == 1 ? castRay(renderScene, ray, {.ghosts = false, .locked = true}) : std::nullopt) {
        return hit->point;
    }
    Vec3 normal(0);
    normal[axis] = 1;
    const float focusDistance = glm::dot(focus - ray.origin, ray.direction);
    const auto distance = ray.distanceToPlane(Vec3(0), normal);
    const bool reachable = distance && (view.isOrthographic() || (*distance > 0 && *distance < 20 * focusDistance));
    Vec3 point = ray.at(reachable ? *distance : focusDistance);
    point[axis] = reachable ? 0 : point[axis];
    return point;
}

Vec3 insertionPoint(const View& view, Vec3 focus) {
    focus[gridNormalAxis(view)] = view.isOrthographic() || std::abs(focus.y) < view.depthOf(focus) / 3 ? 0 : focus.y;
    return glm::round(focus) + 0.0F;
}

Result<void> dropAt(const Dragged& dragged, SceneDocument& document, RenderSceneSource& source, DVec3 point,
                    bool standing) {
    const std::optional<std::string>& prefab = dragged.prefab;
    const QStringList& files = dragged.placeable;
    const QString filesText =
        files.size() == 1 ? QFileInfo(files[0]).baseName() : QObject::tr("%1 files").arg(files.size());
    const QString text = QObject::tr("Place %1").arg(prefab ? toQString(*prefab) : filesText);
    const Place place = document.withinScope({});
    // Its size is known only once it is in the render scene, so it is added first and then moved.
    document.beginGesture(text);
    auto done = prefab ? placeInstance(document, *prefab, place) : placeFiles(document, files, place);
    const DMat4 toParent = glm::inverse(document.worldMatrix(place.parent));
    std::optional<double> nextEdge;
    for (const ObjectId& id : done ? std::vector(document.selection().ids()) : std::vector<ObjectId>()) {
        const RenderScene& renderScene = source.current();
        Extent all;
        for (const RenderableIndex index : renderScene.subtrees({id})) {
            all.add(renderScene[index].extent);
        }
        const double lift = standing && !all.empty() ? document.worldMatrix(id)[3].y - all.min.y : 0;
        // Several stand side by side.
        const double half = all.empty() ? 0.5 : all.size().x / 2.0;
        const double x = nextEdge ? *nextEdge + half : point.x;
        nextEdge = x + half;
        const DVec3 local = roundedTo(toParent * DVec4(x, point.y + lift, point.z, 1), 100);
        done = document.change(
            text, {id}, [&](SceneObject& object) { object.transform.position = isFinite(local) ? local : DVec3(0); });
    }
    if (done) {
        document.commitGesture();
    } else {
        document.cancelGesture();
    }
    return done;
}

} // namespace fw::gfx
