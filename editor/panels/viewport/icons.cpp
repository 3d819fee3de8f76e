#include "editor/panels/viewport/icons.h"

#include "editor/model/document/selection.h"

#include <QLineF>
#include <QPainter>
#include <glm/glm.hpp>

namespace fw::gfx {
namespace {

constexpr std::size_t maxIcons = 400;
constexpr std::size_t maxTracedHelperIcons = 24;
constexpr qreal cameraOrLightIconRadius = 13;
constexpr qreal emptyIconRadius = 8;

bool isCameraOrLight(const Renderable& renderable) {
    return renderable.appearance->camera || !renderable.appearance->lights.empty();
}

bool standsApart(const RenderScene& renderScene, const View& view, RenderableIndex index) {
    const RenderableIndex parent = renderScene.parentOf(index);
    const auto own = view.project(renderScene[index].position());
    const auto other = view.project(parent == noRenderable ? Vec3(0) : renderScene[parent].position());
    return own && other && QLineF(*own, *other).length() > 4 * emptyIconRadius;
}

QIcon iconFor(const Theme& theme, const Renderable& renderable) {
    if (isCameraOrLight(renderable)) {
        return componentIcon(theme, renderable.appearance->camera ? "Camera" : "Light");
    }
    return renderable.state == ShownState::Alive ? theme.icon("object", &ThemeColors::dimText)
                                                 : stateIcon(theme, renderable.state);
}

QPen rimFor(const DrawContext& drawContext, const Renderable& renderable) {
    if (drawContext.selection.contains(renderable.id)) {
        return {drawContext.color(&ThemeColors::accent), 2};
    }
    const ShownState state = renderable.aboutToChange ? ShownState::AboutToChange : renderable.state;
    return state == ShownState::Alive ? QPen(Qt::NoPen) : QPen(drawContext.color(state), 1.5, lookOf(state).line);
}

/// Or nothing would show where it is.
void addSelectedHelper(std::vector<PlacedIcon>& icons, const DrawContext& drawContext, const View& view) {
    const RenderScene& renderScene = drawContext.renderScene;
    const RenderableIndex index = renderScene.find(drawContext.selection.current());
    if (!renderScene.traced || index == noRenderable || std::ranges::count(icons, index, &PlacedIcon::renderable) > 0 ||
        std::ranges::any_of(renderScene.subtrees({renderScene[index].id}),
                            [&](RenderableIndex it) { return !renderScene[it].extent.empty(); })) {
        return;
    }
    if (const auto centre = view.project(renderScene[index].position()); centre && view.area().contains(*centre)) {
        icons.push_back(
            {index, *centre, isCameraOrLight(renderScene[index]) ? cameraOrLightIconRadius : emptyIconRadius});
    }
}

} // namespace

std::vector<PlacedIcon> placeIcons(const RenderScene& renderScene, const View& view) {
    std::vector<PlacedIcon> icons;
    std::set<std::pair<int, int>> takenCells;
    const auto place = [&](RenderableIndex index, qreal radius) {
        const Renderable& renderable = renderScene[index];
        const bool shown = icons.size() < maxIcons && !renderable.hidden && !view.isAtEye(renderable.position());
        const auto centre = shown ? view.project(renderable.position()) : std::nullopt;
        if (centre && view.area().contains(*centre) &&
            takenCells.emplace(qRound(centre->x() / 12), qRound(centre->y() / 12)).second) {
            icons.push_back({index, *centre, radius});
        }
    };
    for (const RenderableIndex index : renderScene.camerasAndLights()) {
        // An icon would hide a lamp's own mesh.
        const Appearance& appearance = *renderScene[index].appearance;
        // Nor may that of the camera that the view follows hide what it looks at.
        const bool isFollowed =
            renderScene.traced && appearance.camera &&
            (appearance.canvas || glm::dot(directionOf(renderScene[index].world[2], {}), view.forward()) < -0.999F);
        if (!isFollowed && (appearance.camera || renderScene[index].extent.empty())) {
            place(index, cameraOrLightIconRadius);
        }
    }
    // A group needs no icon, since its members can be seen.
    std::vector<bool> holdsMesh(renderScene.capacity());
    renderScene.forEach([&](RenderableIndex index, const Renderable& renderable) {
        const bool isSeen =
            !renderable.extent.empty() || (renderScene.traced && !renderable.appearance->colliders.empty());
        for (RenderableIndex up = isSeen ? index : noRenderable; up != noRenderable && !holdsMesh[up];
             up = renderScene.parentOf(up)) {
            holdsMesh[up] = true;
        }
    });
    const std::size_t camerasAndLights = icons.size();
    renderScene.forEach([&](RenderableIndex index, const Renderable& renderable) {
        if (!holdsMesh[index] && !isCameraOrLight(renderable) &&
            (!renderScene.traced || renderScene.extent().empty() || standsApart(renderScene, view, index))) {
            place(index, emptyIconRadius);
        }
    });
    if (renderScene.traced && !renderScene.extent().empty() && icons.size() > camerasAndLights + maxTracedHelperIcons) {
        icons.resize(camerasAndLights);
    }
    return icons;
}

void paintIcons(QPainter& painter, const DrawContext& drawContext, const View& view) {
    std::vector<PlacedIcon> icons = placeIcons(drawContext.renderScene, view);
    std::ranges::reverse(icons); // The most important on top.
    addSelectedHelper(icons, drawContext, view);
    for (const PlacedIcon& icon : icons) {
        const Renderable& renderable = drawContext.renderScene[icon.renderable];
        const QPoint centre = icon.centre.toPoint();
        painter.setOpacity(renderable.isSolid() ? 1 : 0.7);
        painter.setPen(rimFor(drawContext, renderable));
        painter.setBrush(withAlpha(drawContext.theme.colors().panel, isCameraOrLight(renderable) ? 220 : 150));
        painter.drawEllipse(QPointF(centre), icon.radius, icon.radius);
        const int half = isCameraOrLight(renderable) ? 8 : 6;
        iconFor(drawContext.theme, renderable)
            .paint(&painter, centre.x() - half, centre.y() - half, 2 * half, 2 * half);
    }
    painter.setOpacity(1);
}

} // namespace fw::gfx
