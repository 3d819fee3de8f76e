#pragma once

#include "core/worker/channel.h"

#include <framewalk/registry.h>

namespace fw::worker {

/// The life of the first worker, in a process that has just been forked from the editor. All others are forked from it
/// or from each other. When its channel closes, for whatever reason, it kills them all.
[[noreturn]] void supervise(Channel channel, const Registry& registry);

} // namespace fw::worker
