#include "render/draw_moment.h"

#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/world/overflow.h"
#include "render/free_camera.h"
#include "render/game_view.h"
#include "render/moment_picture.h"
#include "render/renderer.h"

#include <QPainter>

namespace fw::gfx {
namespace {

constexpr QRgb snapshotOutline = 0xf2b84b;

std::vector<Shot> shotsOrOverview(const Picture& picture, const QRectF& screen) {
    std::vector<Shot> shots = cameraShots(picture, screen);
    if (shots.empty()) {
        FreeCamera camera;
        camera.survey(picture, screen);
        shots.push_back(shotThrough(picture, camera.view(screen, picture.extent())));
    }
    return shots;
}

const Figure* firstOverflowed(const Picture& picture) {
    const Figure* found = nullptr;
    picture.forEach([&](FigureIndex /*index*/, const Figure& figure) {
        found = found == nullptr && !fw::isFinite(figure.world) ? &figure : found;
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

Result<Snapshot> drawMoment(const Moment& moment, const RunSetup& setup, QSize size,
                            const std::vector<ObjectId>& outlined) {
    if (!moment.history().scene()) {
        return failure("a trace holds no scene to draw");
    }
    const auto renderer = Renderer::create();
    if (!renderer) {
        return renderer.error();
    }
    const auto shapes = shapesFor(setup);
    MomentPicture follower(moment.history(), shapes);
    const Picture& picture = follower.follow(moment);
    if (const Figure* figure = firstOverflowed(picture)) {
        return failure("cannot draw the frame: " + overflowText(inQuotes(figure->id)));
    }
    const std::vector<Shot> shots = shotsOrOverview(picture, QRectF({0, 0}, size));

    std::vector<DrawList> lists;
    for (const Shot& shot : shots) {
        ListBuilder builder(picture, shot.view, (*renderer)->affordsShadows(picture.size()), shot.pass);
        addGame(builder, picture, shot);
        builder.setOutlineColors({snapshotOutline, snapshotOutline});
        for (const FigureIndex index : picture.subtrees(outlined)) {
            builder.addOutline(picture[index], 0);
        }
        lists.push_back(builder.finish());
    }
    auto image = (*renderer)->draw(lists, {.size = size, .background = gameBackground});
    if (!image) {
        return image.error();
    }
    QPainter painter(&*image);
    paintOverShots(painter, shots);
    painter.end();
    return Snapshot{std::move(*image), shapes->warnings()};
}

} // namespace fw::gfx
