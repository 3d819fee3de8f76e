#pragma once

#include "core/debug/history/moment.h"
#include "core/run/questions.h"

namespace fw {

inline constexpr const char* outsideEditText = "an edit from outside";

/// The request to `set` from outside that made the changes of that instant, if one did.
[[nodiscard]] Seq editBefore(const History& history, FrameNumber frame, Instant at);

/// A value's last writes as far as a history shows them, for a run that cannot be asked: a trace. It has only those
/// that changed the value, and for each the outermost call that was running, without a line.
[[nodiscard]] ValueWrites recordedWrites(const Moment& moment, Serial object, const ValueAddress& value);

} // namespace fw
