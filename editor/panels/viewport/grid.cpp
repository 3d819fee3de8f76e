#include "editor/panels/viewport/grid.h"

#include <glm/glm.hpp>

namespace fw::gfx {
namespace {

/// The part of the grid's plane that has lines.
struct Patch {
    Vec3 centre;
    int normal;
    float radius;
    bool fades; ///< It is a disc that fades towards its rim, and not a square.
};

void addGridLine(std::vector<Line>& lines, const Patch& patch, int along, float at, const QColor& color, float opacity,
                 float widthPixels) {
    const int across = 3 - patch.normal - along;
    const float offCentre = std::abs(at - patch.centre[across]) / patch.radius;
    if (offCentre >= 1) {
        return;
    }
    Vec3 middle = patch.centre;
    middle[across] = at;
    Vec3 reach(0);
    reach[along] = patch.radius * (patch.fades ? std::sqrt(1 - offCentre * offCentre) : 1);
    const Rgba strong = rgbaOf(color, opacity * (patch.fades ? 1 - offCentre : 1));
    const Rgba weak = patch.fades ? rgbaOf(color, 0) : strong;
    lines.push_back({middle, middle + reach, strong, weak, widthPixels});
    lines.push_back({middle, middle - reach, strong, weak, widthPixels});
}

void addGridLevel(std::vector<Line>& lines, const Patch& patch, float step, const QColor& color, float opacity) {
    const int count = static_cast<int>(std::min(patch.radius / step, 200.0F)) + 1;
    for (const int along : {(patch.normal + 1) % 3, (patch.normal + 2) % 3}) {
        const float nearest = std::round(patch.centre[3 - patch.normal - along] / step);
        for (int index = -count; index <= count; ++index) {
            addGridLine(lines, patch, along, (nearest + static_cast<float>(index)) * step, color, opacity, 1);
        }
    }
}

} // namespace

int gridNormalAxis(const View& view) {
    for (const int axis : {0, 2}) {
        if (view.isOrthographic() && std::abs(view.forward()[axis]) > 0.999F) {
            return axis;
        }
    }
    return 1;
}

std::vector<Line> gridLines(const View& view, Vec3 focus, const ThemeColors& colors) {
    const int normal = gridNormalAxis(view);
    const bool faceOn = view.isOrthographic() && std::abs(view.forward()[normal]) > 0.999F;
    const float viewHeight = view.unitsPerPixel(focus) * static_cast<float>(view.area().height());
    const float span = view.isOrthographic() ? viewHeight : std::max(viewHeight, std::abs(view.eye().y));
    if (!std::isnormal(span)) {
        return {};
    }
    const float level = std::log10(span / 4.5F);
    const float step = std::pow(10.0F, std::floor(level));

    Patch patch{focus, normal, span * 4, !faceOn};
    patch.centre[normal] = 0;
    if (faceOn) {
        // As a backdrop, just inside the far plane.
        const float farDepth = (view.projection()[3][2] - 1) / view.projection()[2][2];
        patch.centre[normal] = (view.eye() + view.forward() * farDepth * 0.95F)[normal];
        patch.radius = span * static_cast<float>(std::max(view.area().width() / view.area().height(), 1.0)) * 0.51F;
    }
    Patch fine = patch;
    fine.radius = faceOn ? patch.radius : std::min(span * 2, step * 30);

    std::vector<Line> lines;
    addGridLevel(lines, fine, step, colors.grid, 0.65F - 0.5F * (level - std::floor(level)));
    addGridLevel(lines, patch, step * 10, colors.grid, 0.7F);
    for (const int along : {(normal + 1) % 3, (normal + 2) % 3}) {
        addGridLine(lines, patch, along, 0, colors.axes().at(static_cast<std::size_t>(along)), 0.7F, 1.3F);
    }
    return lines;
}

} // namespace fw::gfx
