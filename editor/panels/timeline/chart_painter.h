#pragma once

#include "editor/panels/timeline/marks.h"

class QPainter;

namespace fw {

/// It never clips, since Qt's SVG writer cannot: the ruler and the names are painted over whatever reaches into them.
void paintChart(QPainter& painter, const Chart& chart, const Marks& marks);

/// The frames, phases and dropped ranges: their bands behind the lanes, and the ruler above.
void paintTimeBands(QPainter& painter, const Chart& chart);
void paintRuler(QPainter& painter, const Chart& chart);

/// One line, cut to fit.
void writeIn(QPainter& painter, const QRectF& area, const QString& text, const QColor& color,
             Qt::Alignment side = Qt::AlignLeft);

} // namespace fw
