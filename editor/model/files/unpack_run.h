#pragma once

#include "core/run/run_setup.h"

namespace fw {

/// Writes a run's files into a numbered folder below `base`, and returns its scene with that folder as its sandbox.
/// A folder that holds anything else, such as edited scripts, is left alone. Nothing is written outside it, whatever
/// the paths say.
[[nodiscard]] Result<Scene> unpackRun(const RunSetup& run, const std::filesystem::path& base);

} // namespace fw
