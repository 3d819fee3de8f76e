#pragma once

#include <cstdint>

namespace fw {

/// The states that tree, viewport and timeline tell apart.
enum class ShownState : std::uint8_t {
    Alive,
    PendingSpawn,
    Marked,
    Disabled,
    OffThroughParent,
    AboutToChange,
    JustDeleted,
    Culled,
};

} // namespace fw
