#pragma once

#include "editor/model/project/file_moves.h"
#include "editor/panels/viewport/viewport_panel.h"

namespace fw::gfx {

/// Keeps what is hidden and locked in the user's settings, by the scene's file, and with objects whose id is edited.
void rememberVisibility(const ViewportContext& context, QObject& owner);
/// For scenes whose files have moved, open or not.
void moveRememberedVisibility(QSettings& settings, const FileMoves& moves);

} // namespace fw::gfx
