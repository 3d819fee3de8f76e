#pragma once

#include "app/inputs.h"
#include "core/debug/history/history.h"
#include "core/run/run_setup.h"

// What the commands that look into a run have in common.

namespace fw {

/// As `loadInputs`, but the first operand may also be a saved run. `--input` then replaces its recording.
[[nodiscard]] Result<RunSetup> loadRunSetup(const Arguments& arguments, Registry& registry);

/// Prints a run's errors on standard error.
void reportErrors(const std::vector<Problem>& errors, const std::string& file);

} // namespace fw
