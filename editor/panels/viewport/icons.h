#pragma once

#include "editor/panels/viewport/draw_context.h"

namespace fw::gfx {

/// Stands for a camera, a light or an object with no mesh on it or below it.
struct PlacedIcon {
    RenderableIndex renderable;
    QPointF centre;
    qreal radius;
};

/// Of icons that would cover each other only one is kept, cameras and lights first. A trace has far more
/// objects that only help others, so those get icons only where they stand apart, and while few are in view.
[[nodiscard]] std::vector<PlacedIcon> placeIcons(const RenderScene& renderScene, const View& view);
void paintIcons(QPainter& painter, const DrawContext& drawContext, const View& view);

} // namespace fw::gfx
