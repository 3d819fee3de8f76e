#include "render/game_view.h"

#include <QPainter>

namespace fw::gfx {
namespace {

constexpr std::size_t maxSketchTexts = 500;

Shot shotOfWhole(const CameraPass* pass) {
    return pass != nullptr ? Shot{{}, pass, pass->meshes, pass->sketches} : Shot{};
}

/// Gives `shot` its view from the camera of `figure`.
void addShot(std::vector<Shot>& shots, Shot shot, const Figure& figure, const QRectF& screen) {
    const std::optional<Camera>& camera = figure.outfit->camera;
    if (!camera) {
        return;
    }
    const Vec4 part = camera->viewport;
    const QRectF area(screen.x() + part.x * screen.width(), screen.y() + part.y * screen.height(),
                      part.z * screen.width(), part.w * screen.height());
    if (area.width() >= 1 && area.height() >= 1) {
        const auto aspect = static_cast<float>(screen.width() / screen.height());
        shot.view = View(Camera::viewMatrix(figure.world), camera->projectionMatrix(aspect), area);
        shot.continues = shot.pass != nullptr && !shots.empty() && shots.back().pass == shot.pass &&
                         shots.back().view.area() == area;
        shots.push_back(shot);
    }
}

void addShotsOfPass(std::vector<Shot>& shots, const Picture& picture, const CameraPass& pass, const QRectF& screen) {
    const auto& states = pass.cameraStates;
    if (states.empty()) {
        addShot(shots, shotOfWhole(&pass), picture[pass.camera], screen);
    }
    for (std::size_t index = 0; index < states.size(); ++index) {
        Shot shot = shotOfWhole(&pass);
        if (index + 1 < states.size()) {
            shot.meshes = shot.meshes.first(states[index + 1].firstMesh);
            shot.sketches = shot.sketches.first(states[index + 1].firstSketch);
        }
        shot.meshes = shot.meshes.subspan(states[index].firstMesh);
        shot.sketches = shot.sketches.subspan(states[index].firstSketch);
        addShot(shots, shot, states[index].figure, screen);
    }
}

/// With a rim, so that it can be read on anything.
void paintRimmedText(QPainter& painter, const QRectF& box, int alignment, const Sketch& sketch) {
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
            paintRimmedText(painter, {corner, QSizeF(1, 1)}, Qt::AlignLeft | Qt::AlignTop, sketch);
        } else if (sketch.kind == Sketch::Kind::Text) {
            const auto centre = view.project(sketch.position);
            if (centre && area.contains(*centre) && ++painted <= maxSketchTexts) {
                paintRimmedText(painter, {*centre, QSizeF(1, 1)}, Qt::AlignCenter, sketch);
            }
        }
    }
    painter.restore();
}

} // namespace

std::vector<Shot> cameraShots(const Picture& picture, const QRectF& screen) {
    std::vector<Shot> shots;
    for (const CameraPass& pass : picture.passes) {
        if (pass.camera != noFigure) {
            addShotsOfPass(shots, picture, pass, screen);
        }
    }
    if (picture.passes.empty()) {
        for (const FigureIndex index : picture.fixtures()) {
            if (picture[index].isSolid()) {
                addShot(shots, {}, picture[index], screen);
            }
        }
    }
    return shots;
}

Shot shotThrough(const Picture& picture, const View& view) {
    Shot shot = shotOfWhole(picture.passes.empty() ? nullptr : &picture.passes.front());
    shot.view = view;
    return shot;
}

void addGame(ListBuilder& builder, const Picture& picture, const Shot& shot) {
    if (shot.pass == nullptr) {
        picture.forEach([&](FigureIndex /*index*/, const Figure& figure) {
            if (figure.isSolid()) {
                builder.addSolid(figure);
            }
        });
        return;
    }
    builder.setContinues(shot.continues);
    for (const CameraPass::Drawn& drawn : shot.meshes) {
        const Figure& figure = drawn.isEarlier ? shot.pass->earlier[drawn.figure] : picture[drawn.figure];
        for (const MeshLook& mesh : figure.outfit->meshes) {
            if (mesh.component == drawn.component) {
                builder.addSolid(figure, mesh);
            }
        }
    }
    builder.addSketches(shot.sketches);
}

void paintOverShots(QPainter& painter, const std::vector<Shot>& shots) {
    QRectF screen;
    for (const Shot& shot : shots) {
        screen |= shot.view.area();
    }
    for (const Shot& shot : shots) {
        if (shot.pass != nullptr) {
            paintSketchText(painter, shot.view, shot.sketches);
        }
        const QRect area = shot.view.area().toRect();
        const QRect inner = screen.toRect().adjusted(1, 1, -1, -1);
        for (const QRect& seam : (QRegion(area) - area.adjusted(1, 1, -1, -1)) & inner) {
            painter.fillRect(seam, Qt::black);
        }
    }
}

} // namespace fw::gfx
