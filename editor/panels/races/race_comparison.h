#pragma once

#include "core/debug/findings/races.h"

namespace fw {

class Workspace;

/// For showing: with names in place of ids, which in a scene made in the editor are random.
[[nodiscard]] Race withNames(Race race);

/// Runs both orders to the frame that differs, and opens a window with the outcomes side by side.
void compareOutcomes(Workspace& workspace, const Race& race);

} // namespace fw
