#pragma once

#include "core/debug/history/history.h"
#include "core/run/run_setup.h"

namespace fw {

/// Brings the `digest` of a run up to date with its newest frame. Call it after each, and say whether a limit stopped
/// the run in it.
void updateDigest(RunSetup& setup, const History& history, bool stopped);

/// Of the state at the end of a kept frame, and of what the run has printed and recorded until then. Saved runs hold
/// it, so it must come out the same in later releases.
[[nodiscard]] std::uint64_t checksumOf(const RunSetup& setup, const History& history, FrameNumber frame);

} // namespace fw
