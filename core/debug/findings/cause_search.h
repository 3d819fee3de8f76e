#pragma once

#include "core/debug/findings/elimination.h"
#include "core/debug/findings/suspects.h"

namespace fw {

/// Finds the two calls that changed what `reader` read. They may lie many frames back, since a script's locals and
/// globals and a component's private members are not recorded. It reruns both orders, suppressing the calls that
/// changed places from ever earlier phases on, until the runs agree. None if the order of calls is not the cause.
[[nodiscard]] std::optional<Suspects> searchForCause(const LockstepRuns& runs, const Elimination& elimination,
                                                     Serial reader);

} // namespace fw
