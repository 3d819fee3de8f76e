#pragma once

#include "editor/panels/viewport/scenery.h"

namespace fw::gfx {

/// Stands for a camera, a light or an object with no mesh on it or below it.
struct PlacedIcon {
    FigureIndex figure;
    QPointF centre;
    qreal radius;
};

/// Of icons that would cover each other only one is kept, cameras and lights first.
[[nodiscard]] std::vector<PlacedIcon> placeIcons(const Picture& picture, const View& view);
void paintIcons(QPainter& painter, const Scenery& scenery, const View& view);

} // namespace fw::gfx
