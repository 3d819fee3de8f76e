#pragma once

#include "core/debug/history/moment.h"
#include "core/run/value_address.h"

#include <functional>

namespace fw {

struct ValueChange {
    FrameNumber frame = 0;
    Instant at;
    std::optional<Value> from; ///< As `valueAt` gives them.
    std::optional<Value> to;
    std::optional<note::Writer> writer{}; ///< As `History::writerOf`.
};

/// Visits the changes of one value on the way from the moment to that position, in the order met, until `visit` says
/// false. What gives a new object its first values is no change. It costs the changes of all objects on the way.
void forEachChangeOf(const Moment& moment, Serial object, const ValueAddress& value, Position to,
                     const std::function<bool(const ValueChange&)>& visit);

} // namespace fw
