#pragma once

#include "core/debug/history/moment.h"
#include "core/run/questions.h"

namespace fw {

/// A value's last writes as far as a history shows them, for a run that cannot be asked: a trace. It has only those
/// that changed the value, and for each the outermost call that was running, without a line.
[[nodiscard]] ValueWrites recordedWrites(const Moment& moment, Serial object, const ValueAddress& value);

} // namespace fw
