#pragma once

#include "editor/panels/timeline/marks.h"

class QPainter;

namespace fw {

/// It never clips, since Qt's SVG writer cannot: the plots, ruler and names cover whatever reaches into them.
void paintChart(QPainter& painter, const Chart& chart, const Marks& marks);

/// The frames, phases and dropped ranges: their bands from the top down to `height`, and the ruler above.
void paintTimeBands(QPainter& painter, const Chart& chart, double height);
void paintDroppedFrames(QPainter& painter, const Chart& chart);

void paintRuler(QPainter& painter, const Chart& chart);

/// The pinned values, and at their left the names and the values at the moment shown.
void paintPlots(QPainter& painter, const Chart& chart);
void paintPlotNames(QPainter& painter, const Chart& chart);

/// One line, cut to fit.
void writeIn(QPainter& painter, const QRectF& area, const QString& text, const QColor& color,
             Qt::Alignment side = Qt::AlignLeft);

} // namespace fw
