#pragma once

#include "core/debug/findings/races.h"
#include "editor/panels/races/races_panel.h"

namespace fw {

/// Replaces ids with names for display, since the editor gives objects random ids.
[[nodiscard]] Race withNames(Race race);

/// Runs both orders to the frame that differs, and opens a window with the outcomes side by side.
void compareOutcomes(const RacesContext& context, const Race& race);

} // namespace fw
