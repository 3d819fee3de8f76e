#pragma once

#include "core/debug/analysis/finding.h"

namespace fw {

/// Sorts what an analysis has `found` into its lists: it sets aside what the scene accepts, ranks the rest, and gives
/// each bug one finding. If the search was cancelled, an acceptance that matches nothing is not held against the scene.
void rankFindings(Analysis& analysis, std::span<const Acceptance> accepted);

} // namespace fw
