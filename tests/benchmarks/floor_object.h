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

} // namespace fw::bench
