#pragma once

#include "editor/widgets/theme.h"

namespace fw {

/// Draws the named SVG in whatever that colour is when it is painted.
[[nodiscard]] QIcon makeTintedIcon(const QString& name, std::shared_ptr<const ThemeColors> colors, ThemeColor tint);

} // namespace fw
