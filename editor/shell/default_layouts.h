#pragma once

#include "editor/shell/docks.h"

#include <span>

namespace fw {

enum class Layout : std::uint8_t { Edit, Script, Debug };

/// Puts the docks where that layout has them until the user moves them. Leaves those of `DockPlace::Centre` alone.
void arrangeDocks(QMainWindow& window, std::span<const DockEntry> entries, Layout layout);

void growDock(QMainWindow& window, QDockWidget& dock, int percentOfHeight);

} // namespace fw
