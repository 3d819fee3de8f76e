#include "editor/panels/viewport/draw_scenery.h"

#include "editor/panels/viewport/grid.h"
#include "editor/panels/viewport/icons.h"
#include "editor/panels/viewport/overlays.h"
#include "editor/panels/viewport/states.h"
#include "editor/panels/viewport/tags.h"

#include <QPainter>

namespace fw::gfx {
namespace {

DrawList listFor(const Scenery& scenery, const Shot& shot, Vec3 focus, bool shadows) {
    ListBuilder builder(scenery.picture, shot.view, shadows, scenery.throughCameras ? shot.pass : nullptr);
    if (scenery.throughCameras) {
        addGame(builder, scenery.picture, shot);
    } else {
        addFigures(builder, scenery);
        if (scenery.options.shows(Overlay::Grid)) {
            builder.setGrid(gridLines(shot.view, focus, scenery.theme.colors()));
        }
    }
    if (shot.continues) {
        return builder.finish();
    }
    if (scenery.showsStates()) {
        addStateMarks(builder, scenery);
    }
    addOverlays(builder, scenery);
    return builder.finish();
}

void paintOver(QImage& image, const Scenery& scenery, const std::vector<Shot>& shots) {
    const bool tagged = scenery.showsStates() && scenery.options.shows(Overlay::Requests);
    const std::vector<Tag> tags =
        tagged ? tagsOf(scenery.session, scenery.picture, scenery.selection) : std::vector<Tag>();
    QPainter painter(&image);
    paintOverShots(painter, shots);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Shot& shot : shots) {
        if (!scenery.throughCameras && scenery.options.shows(Overlay::Icons)) {
            paintIcons(painter, scenery, shot.view);
        }
        if (!shot.continues) {
            paintTags(painter, scenery, shot.view, tags);
        }
    }
}

} // namespace

Result<QImage> drawScenery(Renderer& renderer, const Scenery& scenery, const std::vector<Shot>& shots, Vec3 focus,
                           const Canvas& canvas) {
    std::vector<DrawList> lists;
    lists.reserve(shots.size());
    for (const Shot& shot : shots) {
        lists.push_back(listFor(scenery, shot, focus, renderer.affordsShadows(scenery.picture.size())));
    }
    auto image = renderer.draw(lists, canvas);
    if (image) {
        paintOver(*image, scenery, shots);
    }
    return image;
}

} // namespace fw::gfx
