#pragma once

#include "core/debug/findings/elimination.h"
#include "core/debug/findings/suspects.h"

namespace fw {

/// What `witness` read may have lain unseen for many frames, in a script's local or global or in a private member. This
/// finds the two calls that made it differ. It reruns both orders with the objects whose calls changed places silenced
/// from ever earlier phases, until the runs agree. None if the order of calls is not the cause.
[[nodiscard]] std::optional<Suspects> searchForCause(const TwinRuns& twins, const Elimination& elimination,
                                                     Serial witness);

} // namespace fw
