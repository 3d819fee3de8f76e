#pragma once

#include "core/debug/findings/elimination.h"
#include "core/debug/findings/races.h"

namespace fw {

/// Fills in a race that has only its siblings so far, from two runs that differ by their swap. It may rerun both.
void describeRace(const LockstepRuns& runs, const RunSource& source, const Elimination::Run& run, Race& race);

} // namespace fw
