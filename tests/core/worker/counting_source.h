#pragma once

#include "core/run/run_source.h"

namespace fw::test {

/// Passes everything on, and counts the frames that it and all its replays run. Its checkpoints claim no memory, so
/// that a test can have a budget that drops the history and keeps them.
[[nodiscard]] std::unique_ptr<RunSource> countingFrames(std::unique_ptr<RunSource> source, FrameNumber& count);

} // namespace fw::test
