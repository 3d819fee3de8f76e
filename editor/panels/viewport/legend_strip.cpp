#include "editor/panels/viewport/legend_strip.h"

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

void LegendStrip::setProfile(const Profile& profile) {
    std::vector<std::pair<ShownState, QString>> entries;
    for (const ShownState state : legendStates) {
        if (mayOccur(state, profile)) {
            entries.emplace_back(state, lookOf(state, profile).label);
        }
    }
    if (std::exchange(entries_, entries) != entries) {
        update();
    }
}

std::vector<QRect> LegendStrip::placesFor(int width) const {
    const int rowHeight = std::max(swatchPixels, fontMetrics().height()) + legendGap;
    std::vector<QRect> places;
    QPoint next(legendGap, 0);
    for (const auto& [state, label] : entries_) {
        const int needed = swatchPixels + legendGap + fontMetrics().horizontalAdvance(label);
        if (next.x() > legendGap && next.x() + needed > width) {
            next = {legendGap, next.y() + rowHeight};
        }
        places.emplace_back(next, QSize(needed, rowHeight));
        next.rx() += needed + 2 * legendGap;
    }
    return places;
}

int LegendStrip::heightForWidth(int width) const {
    return entries_.empty() ? 0 : placesFor(width).back().bottom() + 2;
}

void LegendStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), withAlpha(theme_.colors().panel, 215));
    const std::vector<QRect> places = placesFor(width());
    for (std::size_t index = 0; index < places.size(); ++index) {
        const auto& [state, label] = entries_[index];
        const QRect& place = places[index];
        const QRect swatch(place.left(), place.center().y() + 1 - swatchPixels / 2, swatchPixels, swatchPixels);
        painter.setPen(QPen(stateColor(theme_, state), 1, lookOf(state).line));
        painter.drawRect(QRectF(swatch).adjusted(0.5, 0.5, -0.5, -0.5));
        stateIcon(theme_, state).paint(&painter, swatch.adjusted(3, 3, -3, -3));
        painter.setPen(theme_.colors().text);
        painter.drawText(place.adjusted(swatchPixels + legendGap, 0, legendGap, 0), Qt::AlignVCenter, label);
    }
}

} // namespace fw::gfx
