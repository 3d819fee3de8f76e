#include "editor/panels/viewport/draw_viewport.h"

#include "editor/panels/viewport/grid.h"
#include "editor/panels/viewport/icons.h"
#include "editor/panels/viewport/tags.h"

#include <QPainter>

namespace fw::gfx {
namespace {

DrawList listFor(const DrawContext& drawContext, const CameraView& cameraView, Vec3 focus, bool shadows) {
    ListBuilder builder(drawContext.renderScene, cameraView.view, shadows,
                        drawContext.throughCameras ? cameraView.pass : nullptr);
    if (drawContext.throughCameras) {
        addGame(builder, drawContext.renderScene, cameraView);
    } else {
        addRenderables(builder, drawContext);
        if (drawContext.options.shows(Overlay::Grid)) {
            builder.setGrid(gridLines(cameraView.view, focus, drawContext.theme.colors()));
        }
    }
    if (cameraView.continues) {
        return builder.finish();
    }
    if (drawContext.showsStates()) {
        addStateMarks(builder, drawContext);
    }
    addOverlays(builder, drawContext);
    return builder.finish();
}

void paintOver(QImage& image, const DrawContext& drawContext, const std::vector<CameraView>& cameraViews) {
    const bool tagged = drawContext.showsStates() && drawContext.options.shows(Overlay::Requests);
    const std::vector<Tag> tags =
        tagged ? tagsOf(drawContext.session, drawContext.renderScene, drawContext.selection) : std::vector<Tag>();
    QPainter painter(&image);
    paintOverCameraViews(painter, cameraViews);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const CameraView& cameraView : cameraViews) {
        if (!drawContext.throughCameras && drawContext.options.shows(Overlay::Icons)) {
            paintIcons(painter, drawContext, cameraView.view);
        }
        if (!cameraView.continues) {
            paintTags(painter, drawContext, cameraView.view, tags);
        }
    }
}

} // namespace

Result<QImage> drawViewport(Renderer& renderer, const DrawContext& drawContext,
                            const std::vector<CameraView>& cameraViews, Vec3 focus, const Canvas& canvas) {
    std::vector<DrawList> lists;
    lists.reserve(cameraViews.size());
    for (const CameraView& cameraView : cameraViews) {
        lists.push_back(
            listFor(drawContext, cameraView, focus, renderer.affordsShadows(drawContext.renderScene.size())));
    }
    auto image = renderer.draw(lists, canvas);
    if (image) {
        paintOver(*image, drawContext, cameraViews);
    }
    return image;
}

} // namespace fw::gfx
