#pragma once

#include "editor/panels/viewport/render_scene_source.h"

class QMimeData;

namespace fw::gfx {

/// Whether it holds a prefab, or only glTF files.
[[nodiscard]] bool isDroppable(const QMimeData& data);

/// The point of the surface under the pixel; where there is none, of the grid; above the horizon, as far as `focus`.
[[nodiscard]] Vec3 dropPoint(const RenderScene& renderScene, const View& view, QPointF pixel, Vec3 focus);

/// Where new objects go: at `focus` in whole numbers, and on the grid unless that would be out of view.
[[nodiscard]] Vec3 insertionPoint(const View& view, Vec3 focus);

/// Adds what was dropped and selects it, as one undo step. With `standing`, its lowest point comes to lie there, and
/// not its origin.
Result<void> dropAt(const QMimeData& data, SceneDocument& document, RenderSceneSource& source, DVec3 point,
                    bool standing);

} // namespace fw::gfx
