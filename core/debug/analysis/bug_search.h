#pragma once

#include "core/debug/analysis/run_problems.h"

namespace fw {

/// What can be found without running, in the setup's scene and in those that its run has entered.
using SceneCheck = std::function<std::vector<Finding>(const RunSetup&, const SceneEntries&)>;

/// Runs the source's setup up to its `lastFrame` in many ways, on all cores. What `check` finds joins the ranking.
/// The source must not have started. It fails only if the scene cannot run at all.
[[nodiscard]] Result<Analysis> searchForBugs(RunSource& source, const SceneCheck& check, SearchProgress& progress);

} // namespace fw
