#pragma once

#include "core/check/project_names.h"
#include "core/debug/analysis/finding.h"
#include "core/debug/findings/search_progress.h"

#include <framewalk/registry.h>

namespace fw {

/// Looks for bugs in the load and the frames up to the setup's `lastFrame`, on all cores. It may run on a thread of its
/// own. A cancelled search gives what it has found. It fails only if the scene cannot run at all.
/// `project` has the names in the scene's project, if it is in one.
[[nodiscard]] Result<Analysis> analyze(RunSetup setup, const Registry& registry, SearchProgress& progress,
                                       std::optional<ProjectNames> project = {});

} // namespace fw
