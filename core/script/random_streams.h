#pragma once

#include "core/script/random.h"

#include <framewalk/call.h>

namespace fw {

/// Chooses the sequence that `math.random` draws from. See `WorldOptions::randomStreams`.
class RandomStreams {
public:
    /// For a script of that object. `call` is null while its top level runs.
    [[nodiscard]] virtual lua::Random& streamFor(ObjectHandle object, const Call* call) = 0;

protected:
    ~RandomStreams() = default;
};

} // namespace fw
