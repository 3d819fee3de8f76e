#include "editor/panels/viewport/states.h"

#include "editor/model/document/selection.h"

namespace fw::gfx {
namespace {

constexpr std::size_t selectedOutline = 0;
constexpr std::size_t changingOutline = 1;

/// How many cameras culled each figure. Empty if none did.
std::vector<std::size_t> cullCounts(const Picture& picture) {
    std::vector<std::size_t> counts;
    for (const CameraPass& pass : picture.passes) {
        for (const FigureIndex figure : pass.culled) {
            counts.resize(picture.capacity());
            ++counts[figure];
        }
    }
    return counts;
}

Stroke strokeOf(const Scenery& scenery, ShownState state) {
    const StateLook look = lookOf(state);
    const float dash = look.line == Qt::SolidLine ? 0.0F : (look.line == Qt::DotLine ? 2.5F : 6.0F);
    const bool off = state == ShownState::Disabled || state == ShownState::OffThroughParent;
    return {rgbaOf(scenery.color(state), off ? 0.8F : 1.0F), off ? 1.2F : 2.0F, dash};
}

/// Looking a state up for each of many figures would be slow.
using Strokes = std::array<Stroke, allShownStates.size()>;

Strokes strokesOf(const Scenery& scenery) {
    Strokes strokes{};
    for (const ShownState state : allShownStates) {
        strokes.at(static_cast<std::size_t>(state)) = strokeOf(scenery, state);
    }
    return strokes;
}

Rgba ghostOf(const Stroke& stroke, std::uint8_t alpha) {
    return {stroke.color.r, stroke.color.g, stroke.color.b, alpha};
}

/// An X on the side of it that faces the eye.
void addCross(ListBuilder& builder, const Figure& figure, Stroke stroke) {
    if (!builder.wantsLinesIn(figure.extent)) {
        return;
    }
    const View& view = builder.view();
    const Vec3 half = figure.extent.size() / 2.0F;
    const float arm = std::min(glm::dot(half, glm::abs(view.right())), glm::dot(half, glm::abs(view.up()))) * 0.6F;
    const float nearer = std::min(figure.extent.radius(), std::abs(view.depthOf(figure.centre())) / 2);
    const Vec3 centre = figure.centre() - view.directionTo(figure.centre()) * nearer;
    stroke.widthPixels = 3;
    for (const Vec3 diagonal : {view.right() + view.up(), view.right() - view.up()}) {
        builder.addLine(centre - diagonal * arm, centre + diagonal * arm, stroke);
    }
}

void addStateMark(ListBuilder& builder, const Figure& figure, const Stroke& stroke) {
    builder.addWireframe(figure, stroke);
    if (figure.state == ShownState::Marked) {
        builder.addGhost(figure, ghostOf(stroke, 150));
        addCross(builder, figure, stroke);
    } else {
        builder.addGhost(figure, ghostOf(stroke, figure.state == ShownState::OffThroughParent ? 55 : 85));
    }
}

} // namespace

void addFigures(ListBuilder& builder, const Scenery& scenery) {
    const Picture& picture = scenery.picture;
    const std::vector<std::size_t> culls = cullCounts(picture);
    const Stroke culled = strokeOf(scenery, ShownState::Culled);
    picture.forEach([&](FigureIndex index, const Figure& figure) {
        if (!figure.isSolid()) {
            return;
        }
        const std::size_t count = culls.empty() ? 0 : culls[index];
        if (count > 0) {
            builder.addWireframe(figure, culled);
        }
        if (count > 0 && count == picture.passes.size()) {
            builder.addGhost(figure, ghostOf(culled, 64));
        } else {
            builder.addSolid(figure);
        }
    });
    // Each camera's pass may draw the same, so one stands for all.
    if (!picture.passes.empty()) {
        builder.addSketches(picture.passes.front().sketches);
    }
}

void addStateMarks(ListBuilder& builder, const Scenery& scenery) {
    const Picture& picture = scenery.picture;
    const Strokes strokes = strokesOf(scenery);
    builder.setOutlineColors({scenery.color(&ThemeColors::accent), scenery.color(ShownState::AboutToChange)});
    picture.forEach([&](FigureIndex /*index*/, const Figure& figure) {
        if (figure.aboutToChange) {
            builder.addOutline(figure, changingOutline);
        }
        const bool off = figure.state == ShownState::Disabled || figure.state == ShownState::OffThroughParent;
        if (figure.state != ShownState::Alive && !(off && scenery.throughCameras)) {
            addStateMark(builder, figure, strokes.at(static_cast<std::size_t>(figure.state)));
        }
    });
    for (const FigureIndex index : picture.subtrees(scenery.selection.ids())) {
        builder.addOutline(picture[index], selectedOutline);
    }
}

} // namespace fw::gfx
