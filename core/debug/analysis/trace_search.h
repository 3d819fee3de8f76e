#pragma once

#include "core/debug/analysis/finding.h"
#include "core/debug/findings/search_progress.h"
#include "core/debug/playback/job.h"

namespace fw {

class History;

/// Looks for the bugs that need no rerun in what a history holds up to `lastFrame`, a frame in each piece of the job.
/// The history may grow between two pieces. `analysis` is set as the job ends, also if `progress` was cancelled.
[[nodiscard]] Job searchTrace(const History& history, FrameNumber lastFrame, SearchProgress& progress,
                              Analysis& analysis);

} // namespace fw
