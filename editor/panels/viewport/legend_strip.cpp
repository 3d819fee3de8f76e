#include "editor/panels/viewport/legend_strip.h"

#include "editor/widgets/looks.h"

#include <QPainter>

namespace fw::gfx {
namespace {

constexpr std::array legendStates{ShownState::PendingSpawn, ShownState::AboutToChange, ShownState::Disabled,
                                  ShownState::Marked,       ShownState::JustDeleted,   ShownState::Culled};
constexpr int swatchPixels = 18;
constexpr int legendGap = 5;

} // namespace

LegendStrip::LegendStrip(const Theme& theme, QWidget* parent) : QWidget(parent), theme_(theme) {
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    setFont(small);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setAccessibleName(tr("Legend of states"));
}

std::vector<QRect> LegendStrip::placesFor(int width) const {
    const int rowHeight = std::max(swatchPixels, fontMetrics().height()) + legendGap;
    std::vector<QRect> places;
    QPoint next(legendGap, 0);
    for (const ShownState state : legendStates) {
        const int needed = swatchPixels + legendGap + fontMetrics().horizontalAdvance(lookOf(state).label);
        if (next.x() > legendGap && next.x() + needed > width) {
            next = {legendGap, next.y() + rowHeight};
        }
        places.emplace_back(next, QSize(needed, rowHeight));
        next.rx() += needed + 2 * legendGap;
    }
    return places;
}

int LegendStrip::heightForWidth(int width) const {
    return placesFor(width).back().bottom() + 2;
}

void LegendStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), withAlpha(theme_.colors().panel, 215));
    const std::vector<QRect> places = placesFor(width());
    for (std::size_t index = 0; index < places.size(); ++index) {
        const ShownState state = legendStates.at(index);
        const QRect& place = places[index];
        const QRect swatch(place.left(), place.center().y() + 1 - swatchPixels / 2, swatchPixels, swatchPixels);
        painter.setPen(QPen(stateColor(theme_, state), 1, lookOf(state).line));
        painter.drawRect(QRectF(swatch).adjusted(0.5, 0.5, -0.5, -0.5));
        stateIcon(theme_, state).paint(&painter, swatch.adjusted(3, 3, -3, -3));
        painter.setPen(theme_.colors().text);
        painter.drawText(place.adjusted(swatchPixels + legendGap, 0, legendGap, 0), Qt::AlignVCenter,
                         lookOf(state).label);
    }
}

} // namespace fw::gfx
