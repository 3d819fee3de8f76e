#include "render/game_view.h"

#include "render/canvas.h"

#include <QPainter>

namespace fw::gfx {
namespace {

constexpr std::size_t maxSketchTexts = 500;

CameraView cameraViewOfWhole(const CameraPass* pass) {
    return pass != nullptr ? CameraView{{}, pass, pass->meshes, pass->sketches} : CameraView{};
}

/// Gives `cameraView` its view from the camera of `renderable`.
void addCameraView(std::vector<CameraView>& cameraViews, CameraView cameraView, const Renderable& renderable,
                   const QRectF& screen) {
    const std::optional<Camera>& camera = renderable.appearance->camera;
    if (!camera) {
        return;
    }
    const Vec4 part = camera->viewport;
    const QRectF area(screen.x() + part.x * screen.width(), screen.y() + part.y * screen.height(),
                      part.z * screen.width(), part.w * screen.height());
    if (area.width() >= 1 && area.height() >= 1) {
        const auto aspect = static_cast<float>(screen.width() / screen.height());
        cameraView.view = View(viewMatrixOf(renderable), camera->projectionMatrix(aspect), area);
        cameraView.continues = cameraView.pass != nullptr && !cameraViews.empty() &&
                               cameraViews.back().pass == cameraView.pass && cameraViews.back().view.area() == area;
        cameraViews.push_back(cameraView);
    }
}

void addCameraViewsOfPass(std::vector<CameraView>& cameraViews, const RenderScene& renderScene, const CameraPass& pass,
                          const QRectF& screen) {
    const auto& states = pass.cameraStates;
    if (states.empty()) {
        addCameraView(cameraViews, cameraViewOfWhole(&pass), renderScene[pass.camera], screen);
    }
    for (std::size_t index = 0; index < states.size(); ++index) {
        CameraView cameraView = cameraViewOfWhole(&pass);
        if (index + 1 < states.size()) {
            cameraView.meshes = cameraView.meshes.first(states[index + 1].firstMesh);
            cameraView.sketches = cameraView.sketches.first(states[index + 1].firstSketch);
        }
        cameraView.meshes = cameraView.meshes.subspan(states[index].firstMesh);
        cameraView.sketches = cameraView.sketches.subspan(states[index].firstSketch);
        addCameraView(cameraViews, cameraView, states[index].renderable, screen);
    }
}

/// With an outline, so that it can be read on any background.
void paintOutlinedText(QPainter& painter, const QRectF& box, int alignment, const Sketch& sketch) {
    const QString text = QString::fromStdString(sketch.text).left(2000);
    const QColor color(sketch.color.red, sketch.color.green, sketch.color.blue);
    painter.setPen(color.lightness() > 60 ? QColor(0, 0, 0, 150) : QColor(255, 255, 255, 150));
    for (const QPointF shift : {QPointF(-1, 0), QPointF(1, 0), QPointF(0, -1), QPointF(0, 1)}) {
        painter.drawText(box.translated(shift), alignment | Qt::TextDontClip, text);
    }
    painter.setPen(color);
    painter.drawText(box, alignment | Qt::TextDontClip, text);
}

void paintSketchText(QPainter& painter, const View& view, std::span<const Sketch> sketches) {
    const QRectF& area = view.area();
    painter.save();
    painter.setClipRect(area);
    QFont font = painter.font();
    font.setBold(true);
    font.setPixelSize(std::max(12, qRound(area.height() / 30)));
    painter.setFont(font);
    std::size_t painted = 0;
    for (const Sketch& sketch : sketches) {
        if (sketch.kind == Sketch::Kind::Caption && ++painted <= maxSketchTexts) {
            const QPointF corner(area.x() + sketch.position.x * area.width(),
                                 area.y() + sketch.position.y * area.height());
            paintOutlinedText(painter, {corner, QSizeF(1, 1)}, Qt::AlignLeft | Qt::AlignTop, sketch);
        } else if (sketch.kind == Sketch::Kind::Text) {
            const auto centre = view.project(sketch.position);
            if (centre && area.contains(*centre) && ++painted <= maxSketchTexts) {
                paintOutlinedText(painter, {*centre, QSizeF(1, 1)}, Qt::AlignCenter, sketch);
            }
        }
    }
    painter.restore();
}

} // namespace

std::vector<CameraView> viewsOfCameras(const RenderScene& renderScene, const QRectF& screen) {
    std::vector<CameraView> cameraViews;
    for (const CameraPass& pass : renderScene.passes) {
        if (pass.camera != noRenderable) {
            addCameraViewsOfPass(cameraViews, renderScene, pass, screen);
        }
    }
    if (renderScene.passes.empty()) {
        for (const RenderableIndex index : renderScene.camerasAndLights()) {
            if (renderScene[index].isSolid()) {
                addCameraView(cameraViews, {}, renderScene[index], screen);
            }
        }
    }
    return cameraViews;
}

std::vector<CameraView> viewsOfCamera(const RenderScene& renderScene, RenderableIndex camera, const QRectF& screen) {
    std::vector<CameraView> cameraViews;
    const auto pass = std::ranges::find(renderScene.passes, camera, &CameraPass::camera);
    if (pass != renderScene.passes.end()) {
        addCameraViewsOfPass(cameraViews, renderScene, *pass, screen);
    } else {
        addCameraView(cameraViews, {}, renderScene[camera], screen);
    }
    return cameraViews;
}

CameraView cameraViewThrough(const RenderScene& renderScene, const View& view) {
    CameraView cameraView = cameraViewOfWhole(renderScene.passes.empty() ? nullptr : &renderScene.passes.front());
    cameraView.view = view;
    return cameraView;
}

void addGame(ListBuilder& builder, const RenderScene& renderScene, const CameraView& cameraView) {
    if (cameraView.pass == nullptr) {
        renderScene.forEach([&](RenderableIndex /*index*/, const Renderable& renderable) {
            if (renderable.isSolid()) {
                builder.addSolid(renderable);
            }
        });
        return;
    }
    builder.setContinues(cameraView.continues);
    for (const CameraPass::Drawn& drawn : cameraView.meshes) {
        const Renderable& renderable =
            drawn.isEarlier ? cameraView.pass->earlier[drawn.renderable] : renderScene[drawn.renderable];
        for (const MeshAppearance& mesh : renderable.appearance->meshes) {
            if (mesh.component == drawn.component) {
                builder.addSolid(renderable, mesh);
            }
        }
    }
    builder.addSketches(cameraView.sketches);
}

void paintOverCameraViews(QPainter& painter, const std::vector<CameraView>& cameraViews) {
    QRectF screen;
    for (const CameraView& cameraView : cameraViews) {
        screen |= cameraView.view.area();
    }
    for (const CameraView& cameraView : cameraViews) {
        if (cameraView.pass != nullptr) {
            paintSketchText(painter, cameraView.view, cameraView.sketches);
        }
        const QRect area = cameraView.view.area().toRect();
        const QRect inner = screen.toRect().adjusted(1, 1, -1, -1);
        for (const QRect& seam : (QRegion(area) - area.adjusted(1, 1, -1, -1)) & inner) {
            painter.fillRect(seam, Qt::black);
        }
    }
}

} // namespace fw::gfx
