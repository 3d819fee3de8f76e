#pragma once

namespace fw {

// Dynamic properties of a QAction, each true or unset.

/// It is no command, but names the entries that follow it in its menu.
inline constexpr auto headingMark = "isHeading";
/// It is disabled during a run, since it would edit the scene.
inline constexpr auto editingMark = "needsEditing";

} // namespace fw
