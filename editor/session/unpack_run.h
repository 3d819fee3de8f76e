#pragma once

#include "core/debug/run_setup.h"

namespace fw {

/// Writes a run's files into a numbered folder below `base`, and returns the folder in which their paths start.
/// A folder whose files were edited is left alone. Nothing is written outside it, whatever the paths say.
[[nodiscard]] Result<std::filesystem::path> unpackRunFiles(const FileSnapshots& files,
                                                           const std::filesystem::path& base);

} // namespace fw
