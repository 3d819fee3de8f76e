#include "editor/panels/viewport/draw_viewport.h"

#include "editor/model/document/selection.h"

namespace fw::gfx {
namespace {

constexpr std::size_t selectedOutline = 0;
constexpr std::size_t changingOutline = 1;

/// How many cameras culled each renderable. Empty if none did.
std::vector<std::size_t> cullCounts(const RenderScene& renderScene) {
    std::vector<std::size_t> counts;
    for (const CameraPass& pass : renderScene.passes) {
        for (const RenderableIndex renderable : pass.culled) {
            counts.resize(renderScene.capacity());
            ++counts[renderable];
        }
    }
    return counts;
}

Stroke strokeOf(const DrawContext& drawContext, ShownState state) {
    const StateLook look = lookOf(state);
    const float dash = look.line == Qt::SolidLine ? 0.0F : (look.line == Qt::DotLine ? 2.5F : 6.0F);
    const bool off = state == ShownState::Disabled || state == ShownState::OffThroughParent;
    return {rgbaOf(drawContext.color(state), off ? 0.8F : 1.0F), off ? 1.2F : 2.0F, dash};
}

/// Looking a state up for each of many renderables would be slow.
using Strokes = std::array<Stroke, allShownStates.size()>;

Strokes strokesOf(const DrawContext& drawContext) {
    Strokes strokes{};
    for (const ShownState state : allShownStates) {
        strokes.at(static_cast<std::size_t>(state)) = strokeOf(drawContext, state);
    }
    return strokes;
}

Rgba ghostOf(const Stroke& stroke, std::uint8_t alpha) {
    return {stroke.color.r, stroke.color.g, stroke.color.b, alpha};
}

/// An X on the side of it that faces the eye.
void addCross(ListBuilder& builder, const Renderable& renderable, Stroke stroke) {
    if (!builder.wantsLinesIn(renderable.extent)) {
        return;
    }
    const View& view = builder.view();
    const Vec3 half = renderable.extent.size() / 2.0F;
    const float arm = std::min(glm::dot(half, glm::abs(view.right())), glm::dot(half, glm::abs(view.up()))) * 0.6F;
    const float nearer = std::min(renderable.extent.radius(), std::abs(view.depthOf(renderable.centre())) / 2);
    const Vec3 centre = renderable.centre() - view.directionTo(renderable.centre()) * nearer;
    stroke.widthPixels = 3;
    for (const Vec3 diagonal : {view.right() + view.up(), view.right() - view.up()}) {
        builder.addLine(centre - diagonal * arm, centre + diagonal * arm, stroke);
    }
}

void addStateMark(ListBuilder& builder, const Renderable& renderable, const Stroke& stroke) {
    builder.addWireframe(renderable, stroke);
    if (renderable.state == ShownState::Marked) {
        builder.addGhost(renderable, ghostOf(stroke, 150));
        addCross(builder, renderable, stroke);
    } else {
        builder.addGhost(renderable, ghostOf(stroke, renderable.state == ShownState::OffThroughParent ? 55 : 85));
    }
}

/// A ghost of each object, with all that is below it, where a live edit will put it.
void addPendingPoses(ListBuilder& builder, const DrawContext& drawContext) {
    const RenderScene& renderScene = drawContext.renderScene;
    const Stroke stroke{rgbaOf(drawContext.color(&ThemeColors::warning)), 2, 6};
    std::vector<ObjectId> ids;
    std::unordered_map<RenderableIndex, Mat4> worlds;
    for (const Pose& pose : drawContext.pending) {
        if (const RenderableIndex index = renderScene.find(pose.id); index != noRenderable) {
            ids.push_back(pose.id);
            worlds[index] = pose.world();
            builder.addLine(renderScene[index].position(), worlds[index][3], stroke);
        }
    }
    for (const RenderableIndex index : renderScene.subtrees(ids)) {
        if (!worlds.contains(index)) {
            worlds.emplace(index, worlds.at(renderScene.parentOf(index)) * toMatrix(renderScene.localOf(index)));
        }
        Renderable ghost = renderScene[index];
        ghost.world = worlds.at(index);
        ghost.extent = ghost.extent.empty() ? Extent() : ghost.appearance->extent.transformed(ghost.world);
        builder.addWireframe(ghost, stroke);
        builder.addGhost(ghost, ghostOf(stroke, 85));
    }
}

} // namespace

void addRenderables(ListBuilder& builder, const DrawContext& drawContext) {
    const RenderScene& renderScene = drawContext.renderScene;
    const std::vector<std::size_t> culls = cullCounts(renderScene);
    const Stroke culled = strokeOf(drawContext, ShownState::Culled);
    renderScene.forEach([&](RenderableIndex index, const Renderable& renderable) {
        if (!renderable.isSolid() || renderable.hidden) {
            return;
        }
        const std::size_t count = culls.empty() ? 0 : culls[index];
        if (count > 0) {
            builder.addWireframe(renderable, culled);
        }
        if (count > 0 && count == renderScene.passes.size()) {
            builder.addGhost(renderable, ghostOf(culled, 64));
        } else {
            builder.addSolid(renderable);
        }
    });
    // Each camera's pass may draw the same things, so only one is shown.
    if (!renderScene.passes.empty()) {
        builder.addSketches(renderScene.passes.front().sketches);
    }
}

void addStateMarks(ListBuilder& builder, const DrawContext& drawContext) {
    const RenderScene& renderScene = drawContext.renderScene;
    const Strokes strokes = strokesOf(drawContext);
    builder.setOutlineColors({drawContext.color(&ThemeColors::accent), drawContext.color(ShownState::AboutToChange)});
    renderScene.forEach([&](RenderableIndex /*index*/, const Renderable& renderable) {
        if (drawContext.hides(renderable)) {
            return;
        }
        if (renderable.aboutToChange) {
            builder.addOutline(renderable, changingOutline);
        }
        const bool off = renderable.state == ShownState::Disabled || renderable.state == ShownState::OffThroughParent;
        if (renderable.state != ShownState::Alive && !(off && drawContext.throughCameras)) {
            addStateMark(builder, renderable, strokes.at(static_cast<std::size_t>(renderable.state)));
        }
    });
    for (const RenderableIndex index : renderScene.subtrees(drawContext.selection.ids())) {
        if (!drawContext.hides(renderScene[index])) {
            builder.addOutline(renderScene[index], selectedOutline);
        }
    }
    addPendingPoses(builder, drawContext);
}

} // namespace fw::gfx
