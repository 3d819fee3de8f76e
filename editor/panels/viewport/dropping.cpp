#include "editor/panels/viewport/dropping.h"

#include "core/base/transform_math.h"
#include "editor/model/edits/drag_and_drop.h"
#include "editor/panels/viewport/grid.h"
#include "editor/panels/viewport/picking.h"

#include <QMimeData>
#include <glm/glm.hpp>

namespace fw::gfx {

bool isDroppable(const QMimeData& data) {
    return draggedPrefab(data) || !draggedModels(data).isEmpty();
}

Vec3 dropPoint(const RenderScene& renderScene, const View& view, QPointF pixel, Vec3 focus) {
    const Ray ray = view.rayThrough(pixel);
    const int axis = gridNormalAxis(view);
    if (const auto hit = axis == 1 ? castRay(renderScene, ray, Ghosts::PassThrough) : std::nullopt) {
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

Result<void> dropAt(const QMimeData& data, SceneDocument& document, RenderSceneSource& source, DVec3 point,
                    bool standing) {
    const auto prefab = draggedPrefab(data);
    const QString text = prefab ? QObject::tr("Place prefab") : QObject::tr("Add model");
    const Place place = document.withinScope({});
    // Its size is known only once it is in the render scene, so it is added first and then moved.
    document.beginGesture(text);
    auto done = prefab ? placeInstance(document, *prefab, place) : insertModels(document, draggedModels(data), place);
    const DMat4 toParent = glm::inverse(document.worldMatrix(place.parent));
    for (const ObjectId& id : done ? std::vector(document.selection().ids()) : std::vector<ObjectId>()) {
        const RenderScene& renderScene = source.current();
        Extent all;
        for (const RenderableIndex index : renderScene.subtrees({id})) {
            all.add(renderScene[index].extent);
        }
        const double lift = standing && !all.empty() ? document.worldMatrix(id)[3].y - all.min.y : 0;
        const DVec3 local = roundedTo(toParent * DVec4(point + DVec3(0, lift, 0), 1), 100);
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
