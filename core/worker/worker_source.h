#pragma once

#include "core/run/run_source.h"

#include <framewalk/registry.h>

namespace fw {

/// Runs worlds in worker processes. A worker's `fork` is a checkpoint of all its state, Lua's, Bullet's and a plugin's
/// too, and its crash or its hang leaves this process alone. No worker outlives this process, however that ends.
///
/// Workers are copies of this process as it was when this object was made, so make it early, but after the plugins
/// are loaded. On systems other than Linux, worlds run in this process and make no checkpoints.
class Workers {
public:
    explicit Workers(const Registry& registry); ///< The registry must outlive all sources.

    /// As `localSource`. `shouldStop` is asked in this process, again and again while it waits for a frame.
    [[nodiscard]] std::unique_ptr<RunSource> source(RunSetup setup, std::function<bool()> shouldStop = {}) const;
    /// The id of the process group of all workers; 0 if there is none.
    [[nodiscard]] int processGroup() const;

    class Supervisor;

private:
    std::shared_ptr<Supervisor> supervisor_;
};

} // namespace fw
