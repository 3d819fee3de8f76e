#pragma once

#include "editor/widgets/theme.h"
#include "render/draw_list.h"

namespace fw::gfx {

/// The axis that the grid lies across: Y, but for a view without perspective along X or Z.
[[nodiscard]] int gridNormalAxis(const View& view);

/// Lines around `focus`, in powers of ten that suit its distance.
[[nodiscard]] std::vector<Line> gridLines(const View& view, Vec3 focus, const ThemeColors& colors);

} // namespace fw::gfx
