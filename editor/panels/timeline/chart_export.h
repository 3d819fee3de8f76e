#pragma once

#include "editor/panels/timeline/chart.h"

#include <framewalk/result.h>

#include <QFont>
#include <filesystem>

namespace fw {

/// Saves the frames in view with a key, as SVG or else as PNG, by the path's extension. All plots and lanes are in
/// it, or if there are more lanes than `mostExportedLanes`, that many from the first in view.
[[nodiscard]] Result<void> exportChart(Chart chart, const QFont& font, const std::filesystem::path& path);

inline constexpr int mostExportedLanes = 400;

} // namespace fw
