// The part of a moment's render scene that says what each camera was given to draw.

#include "render/moment_render_scene.h"

namespace fw::gfx {
namespace {

bool showsTheSameView(const Renderable& left, const Renderable& right) {
    return left.world == right.world && left.appearance->camera == right.appearance->camera;
}

} // namespace

void MomentRenderScene::readPasses(const Moment& moment) {
    DrawReplay replay(moment, &AppearanceReader::shows);
    renderScene_.passes.clear();
    for (const PassState& state : moment.passes()) {
        CameraPass& pass = renderScene_.passes.emplace_back();
        pass.camera = renderableOf(state.camera);
        pass.sketches = state.sketches;
        for (const Serial serial : state.culled) {
            if (renderableOf(serial) != noRenderable) {
                pass.culled.push_back(renderables_[serial]);
            }
        }
        if (!replay.changesNothing()) {
            replayPass(moment, state, replay, pass);
            continue;
        }
        for (const CallSite& site : state.drawn) {
            if (isShownMesh(site)) {
                pass.meshes.push_back({renderables_[site.object], site.component});
            }
        }
    }
}

void MomentRenderScene::replayPass(const Moment& moment, const PassState& state, DrawReplay& replay, CameraPass& pass) {
    std::size_t sketches = 0;
    const auto advanceTo = [&](Instant instant) {
        const bool changed = replay.advanceTo(instant);
        if (pass.camera != noRenderable && (changed || pass.cameraStates.empty())) {
            Renderable camera = earlierRenderable(moment, replay, state.camera).value_or(renderScene_[pass.camera]);
            if (pass.cameraStates.empty() || !showsTheSameView(camera, pass.cameraStates.back().renderable)) {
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
        if (auto earlier = earlierRenderable(moment, replay, site.object)) {
            pass.meshes.push_back({static_cast<RenderableIndex>(pass.earlier.size()), site.component, true});
            pass.earlier.push_back(std::move(*earlier));
        } else {
            pass.meshes.push_back({renderables_[site.object], site.component});
        }
    }
    passSketchesUpTo(state.end);
    if (pass.cameraStates.empty()) {
        advanceTo(state.end);
    }
    // Lights are taken once for the whole pass, which keeps its shadows in one piece.
    replay.advanceTo(state.end);
    for (const RenderableIndex light : renderScene_.camerasAndLights()) {
        if (const Renderable& renderable = renderScene_[light];
            renderable.isSolid() && !renderable.appearance->lights.empty()) {
            if (auto earlier = earlierRenderable(moment, replay, moment.find(renderable.id))) {
                pass.earlierLights.emplace(light, std::move(*earlier));
            }
        }
    }
}

std::optional<Renderable> MomentRenderScene::earlierRenderable(const Moment& moment, DrawReplay& replay,
                                                               Serial serial) {
    const std::optional<Mat4> world = replay.worldMatrix(serial);
    const ObjectState* object = replay.withOtherComponents(serial);
    if (!world && object == nullptr) {
        return std::nullopt;
    }
    Renderable renderable = renderScene_[renderables_[serial]];
    renderable.world = world.value_or(renderable.world);
    if (object != nullptr) {
        renderable.appearance = appearanceOf(moment.info(serial), *object);
    }
    renderable.extent = renderable.appearance->extent.transformed(renderable.world);
    return renderable;
}

} // namespace fw::gfx
