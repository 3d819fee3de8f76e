#pragma once

#include "core/assets/file_uses.h"
#include "core/run/run_source.h"

#include <framewalk/registry.h>

namespace fw {

/// A Framewalk world in this process. The registry must outlive it and its restarts. `shouldStop` is as in
/// `WorldOptions`.
[[nodiscard]] std::unique_ptr<RunSource> localSource(RunSetup setup, const Registry& registry,
                                                     std::function<bool()> shouldStop = {});

/// A file as the run sees it: from the setup's `files`, to which the first read adds it.
[[nodiscard]] Result<std::string> readThrough(RunSetup& setup, const FilePath& file);

/// The files that components were given as the run went.
[[nodiscard]] FileUses filesGivenIn(const RunSetup& setup, const Registry& registry);

} // namespace fw
