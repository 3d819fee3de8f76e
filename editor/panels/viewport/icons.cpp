#include "editor/panels/viewport/icons.h"

#include "editor/model/document/selection.h"

#include <QPainter>

namespace fw::gfx {
namespace {

constexpr std::size_t maxIcons = 400;
constexpr qreal fixtureIconRadius = 13;
constexpr qreal emptyIconRadius = 8;

bool isFixture(const Figure& figure) {
    return figure.outfit->camera || !figure.outfit->lights.empty();
}

QIcon iconFor(const Theme& theme, const Figure& figure) {
    if (isFixture(figure)) {
        return componentIcon(theme, figure.outfit->camera ? "Camera" : "Light");
    }
    return figure.state == ShownState::Alive ? theme.icon("object", &ThemeColors::dimText)
                                             : stateIcon(theme, figure.state);
}

QPen rimFor(const Scenery& scenery, const Figure& figure) {
    if (scenery.selection.contains(figure.id)) {
        return {scenery.color(&ThemeColors::accent), 2};
    }
    const ShownState state = figure.aboutToChange ? ShownState::AboutToChange : figure.state;
    return state == ShownState::Alive ? QPen(Qt::NoPen) : QPen(scenery.color(state), 1.5, lookOf(state).line);
}

} // namespace

std::vector<PlacedIcon> placeIcons(const Picture& picture, const View& view) {
    std::vector<PlacedIcon> icons;
    std::set<std::pair<int, int>> takenCells;
    const auto place = [&](FigureIndex index, qreal radius) {
        const auto centre = icons.size() < maxIcons ? view.project(picture[index].position()) : std::nullopt;
        if (centre && view.area().contains(*centre) &&
            takenCells.emplace(qRound(centre->x() / 12), qRound(centre->y() / 12)).second) {
            icons.push_back({index, *centre, radius});
        }
    };
    for (const FigureIndex index : picture.fixtures()) {
        if (picture[index].outfit->camera || picture[index].extent.empty()) { // An icon would hide a lamp's own mesh.
            place(index, fixtureIconRadius);
        }
    }
    // A group is seen by its members.
    std::vector<bool> holdsMesh(picture.capacity());
    picture.forEach([&](FigureIndex index, const Figure& figure) {
        for (FigureIndex up = figure.extent.empty() ? noFigure : index; up != noFigure && !holdsMesh[up];
             up = picture.parentOf(up)) {
            holdsMesh[up] = true;
        }
    });
    picture.forEach([&](FigureIndex index, const Figure& figure) {
        if (!holdsMesh[index] && !isFixture(figure)) {
            place(index, emptyIconRadius);
        }
    });
    return icons;
}

void paintIcons(QPainter& painter, const Scenery& scenery, const View& view) {
    std::vector<PlacedIcon> icons = placeIcons(scenery.picture, view);
    std::reverse(icons.begin(), icons.end()); // The most important on top.
    QColor backing = scenery.theme.colors().panel;
    for (const PlacedIcon& icon : icons) {
        const Figure& figure = scenery.picture[icon.figure];
        const QPoint centre = icon.centre.toPoint();
        backing.setAlpha(isFixture(figure) ? 220 : 150);
        painter.setOpacity(figure.isSolid() ? 1 : 0.7);
        painter.setPen(rimFor(scenery, figure));
        painter.setBrush(backing);
        painter.drawEllipse(QPointF(centre), icon.radius, icon.radius);
        const int half = isFixture(figure) ? 8 : 6;
        iconFor(scenery.theme, figure).paint(&painter, centre.x() - half, centre.y() - half, 2 * half, 2 * half);
    }
    painter.setOpacity(1);
}

} // namespace fw::gfx
