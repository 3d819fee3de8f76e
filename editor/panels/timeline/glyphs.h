#pragma once

#include "editor/panels/timeline/marks.h"
#include "editor/widgets/looks.h"

class QPainter;

namespace fw {

/// An interval of a lifetime, from `left` to `right` about the height `middle`.
void paintBar(QPainter& painter, const Theme& theme, ShownState state, double left, double right, double middle);
void paintGlyph(QPainter& painter, const Theme& theme, const Mark& mark);
void paintArrow(QPainter& painter, const Theme& theme, const CauseArrow& arrow);

/// Says what each bar and glyph means, in lines that wrap at `width`. Returns its height.
int paintKey(QPainter& painter, const Theme& theme, QPoint corner, int width);
[[nodiscard]] int keyHeight(const QFont& font, const Theme& theme, int width);

} // namespace fw
