#pragma once

#include "editor/panels/viewport/render_scene_source.h"

#include <QStringList>

class QMimeData;

namespace fw::gfx {

/// What is dragged over the viewport.
struct Dragged {
    explicit Dragged(const QMimeData& data);

    std::optional<std::string> prefab;
    QStringList placeable; ///< Prefab files, models and images.
    QString assignable;    ///< A single script or image. It goes to the object under the pointer, if there is one.

    [[nodiscard]] bool empty() const { return !prefab && placeable.isEmpty() && assignable.isEmpty(); }
};

/// The point of the surface under the pixel; where there is none, of the grid; above the horizon, as far as `focus`.
[[nodiscard]] Vec3 dropPoint(const RenderScene& renderScene, const View& view, QPointF pixel, Vec3 focus);

/// Where new objects go: at `focus` in whole numbers, and on the grid unless that would be out of view.
[[nodiscard]] Vec3 insertionPoint(const View& view, Vec3 focus);

/// Adds what was dropped and selects it, as one undo step. With `standing`, its lowest point comes to lie there, and
/// not its origin.
Result<void> dropAt(const Dragged& dragged, SceneDocument& document, RenderSceneSource& source, DVec3 point,
                    bool standing);

} // namespace fw::gfx
