#pragma once

#include "editor/widgets/theme.h"

#include <QStyle>

namespace fw {

/// Fusion, with check boxes that can be seen on a dark ground and the theme's icons on docks and fields.
[[nodiscard]] std::unique_ptr<QStyle> makeEditorStyle(const ThemeColors& colors);
[[nodiscard]] QString styleSheetOf(const ThemeColors& colors);

} // namespace fw
