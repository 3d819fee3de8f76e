// The part of a moment's picture that says what each camera was given to draw.

#include "render/moment_picture.h"

namespace fw::gfx {
namespace {

bool showsTheSameView(const Figure& left, const Figure& right) {
    return left.world == right.world && left.outfit->camera == right.outfit->camera;
}

} // namespace

void MomentPicture::readPasses(const Moment& moment) {
    DrawReplay replay(moment, &Outfitter::shows);
    picture_.passes.clear();
    for (const PassState& state : moment.passes()) {
        CameraPass& pass = picture_.passes.emplace_back();
        pass.camera = figureOf(state.camera);
        pass.sketches = state.sketches;
        for (const Serial serial : state.culled) {
            if (figureOf(serial) != noFigure) {
                pass.culled.push_back(figures_[serial]);
            }
        }
        if (!replay.changesNothing()) {
            replayPass(moment, state, replay, pass);
            continue;
        }
        for (const CallSite& site : state.drawn) {
            if (isShownMesh(site)) {
                pass.meshes.push_back({figures_[site.object], site.component});
            }
        }
    }
}

void MomentPicture::replayPass(const Moment& moment, const PassState& state, DrawReplay& replay, CameraPass& pass) {
    std::size_t sketches = 0;
    const auto advanceTo = [&](Instant instant) {
        const bool changed = replay.advanceTo(instant);
        if (pass.camera != noFigure && (changed || pass.cameraStates.empty())) {
            Figure camera = earlierFigure(moment, replay, state.camera).value_or(picture_[pass.camera]);
            if (pass.cameraStates.empty() || !showsTheSameView(camera, pass.cameraStates.back().figure)) {
                pass.cameraStates.push_back({std::move(camera), pass.meshes.size(), sketches});
            }
        }
    };
    const auto passSketchesUpTo = [&](Instant instant) {
        for (; sketches < state.sketchedAt.size() && state.sketchedAt[sketches] <= instant; ++sketches) {
            advanceTo(state.sketchedAt[sketches]);
        }
    };
    for (std::size_t index = 0; index < state.drawn.size(); ++index) {
        const CallSite& site = state.drawn[index];
        if (!isShownMesh(site)) {
            continue;
        }
        const Instant before{state.end.span, state.drawnAt[index]};
        passSketchesUpTo(before);
        advanceTo(before);
        if (auto earlier = earlierFigure(moment, replay, site.object)) {
            pass.meshes.push_back({static_cast<FigureIndex>(pass.earlier.size()), site.component, true});
            pass.earlier.push_back(std::move(*earlier));
        } else {
            pass.meshes.push_back({figures_[site.object], site.component});
        }
    }
    passSketchesUpTo(state.end);
    if (pass.cameraStates.empty()) {
        advanceTo(state.end);
    }
    // Lights are taken once for the whole pass, which keeps its shadows in one piece.
    replay.advanceTo(state.end);
    for (const FigureIndex light : picture_.fixtures()) {
        if (const Figure& figure = picture_[light]; figure.isSolid() && !figure.outfit->lights.empty()) {
            if (auto earlier = earlierFigure(moment, replay, moment.find(figure.id))) {
                pass.earlierLights.emplace(light, std::move(*earlier));
            }
        }
    }
}

std::optional<Figure> MomentPicture::earlierFigure(const Moment& moment, DrawReplay& replay, Serial serial) {
    const std::optional<Mat4> world = replay.worldMatrix(serial);
    const ObjectState* object = replay.withOtherComponents(serial);
    if (!world && object == nullptr) {
        return std::nullopt;
    }
    Figure figure = picture_[figures_[serial]];
    figure.world = world.value_or(figure.world);
    if (object != nullptr) {
        figure.outfit = outfitOf(moment.info(serial), *object);
    }
    figure.extent = figure.outfit->extent.transformed(figure.world);
    return figure;
}

} // namespace fw::gfx
