#pragma once

#include <framewalk/transform.h>

namespace fw::bench {

/// What the floor calls. `update` is defined in another library than the loop: a compiler that sees its body inlines
/// it, and no virtual call is left to measure.
struct FloorObject {
    Transform transform;
    float speed = 90;

    virtual ~FloorObject() = default;
    virtual void update(float seconds);
};

inline constexpr std::size_t mixedKinds = 4;

/// One of several types of the same size. Each has its own factor, so that no two share their code.
template <std::size_t Kind>
struct MixedFloorObject final : FloorObject {
    void update(float seconds) override;
};

} // namespace fw::bench
