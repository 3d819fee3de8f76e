#include "render/draw_moment.h"

#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "render/free_camera.h"
#include "render/game_view.h"
#include "render/moment_render_scene.h"
#include "render/renderer.h"

#include <QPainter>

namespace fw::gfx {
namespace {

constexpr QRgb snapshotOutline = 0xf2b84b;

std::vector<CameraView> cameraViewsOrOverview(const RenderScene& renderScene, const QRectF& screen) {
    std::vector<CameraView> cameraViews = viewsOfCameras(renderScene, screen);
    if (cameraViews.empty()) {
        FreeCamera camera;
        camera.frameAll(renderScene, screen);
        cameraViews.push_back(cameraViewThrough(renderScene, camera.view(screen, renderScene.extent())));
    }
    return cameraViews;
}

const Renderable* firstOverflowed(const RenderScene& renderScene) {
    const Renderable* found = nullptr;
    renderScene.forEach([&](RenderableIndex /*index*/, const Renderable& renderable) {
        found = found == nullptr && !fw::isFinite(renderable.world) ? &renderable : found;
    });
    return found;
}

} // namespace

std::shared_ptr<Shapes> shapesFor(const RunSetup& setup) {
    if (!setup.sealed) {
        return std::make_shared<Shapes>(SceneFolder(setup.scene));
    }
    return std::make_shared<Shapes>(FileReader([files = setup.files](const FilePath& file) -> Result<std::string> {
        const auto found = files.find(file.path);
        if (found == files.end()) {
            return failure("it was not saved with the run", file.path);
        }
        return found->second;
    }));
}

std::shared_ptr<Shapes> shapesWithin(const std::filesystem::path& gameFolder) {
    if (gameFolder.empty()) {
        return std::make_shared<Shapes>();
    }
    return std::make_shared<Shapes>(
        FileReader([folder = SceneFolder(gameFolder)](const FilePath& file) -> Result<std::string> {
            return folder.holds(file) ? folder.read(file) : failure("it lies outside the game's folder", file.path);
        }));
}

Result<Snapshot> drawMoment(const Moment& moment, const RunSetup& setup, const Registry& registry, QSize size,
                            const std::vector<ObjectId>& outlined) {
    const auto renderer = Renderer::create();
    if (!renderer) {
        return renderer.error();
    }
    const auto shapes = shapesFor(setup);
    MomentRenderScene follower(moment.history(), registry, shapes);
    const RenderScene& renderScene = follower.follow(moment);
    if (const Renderable* renderable = firstOverflowed(renderScene)) {
        return failure("cannot draw the frame: " + overflowText(inQuotes(renderable->id)));
    }
    const std::vector<CameraView> cameraViews = cameraViewsOrOverview(renderScene, QRectF({0, 0}, size));

    std::vector<DrawList> lists;
    for (const CameraView& cameraView : cameraViews) {
        ListBuilder builder(renderScene, cameraView.view, (*renderer)->affordsShadows(renderScene.size()),
                            cameraView.pass);
        addGame(builder, renderScene, cameraView);
        builder.setOutlineColors({snapshotOutline, snapshotOutline});
        for (const RenderableIndex index : renderScene.subtrees(outlined)) {
            builder.addOutline(renderScene[index], 0);
        }
        lists.push_back(builder.finish());
    }
    auto image = (*renderer)->draw(lists, {.size = size, .background = gameBackground});
    if (!image) {
        return image.error();
    }
    QPainter painter(&*image);
    paintOverCameraViews(painter, cameraViews);
    painter.end();
    return Snapshot{std::move(*image), shapes->warnings()};
}

} // namespace fw::gfx
