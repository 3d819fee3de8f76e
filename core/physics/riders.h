#pragma once

#include "core/physics/body.h"

#include <functional>

namespace fw {

/// A dynamic body jumps along when a script moves its parent. If that move also takes the platform on which the body
/// rests, friction would move it a second time. This finds such riders, and takes the first of the two moves back.
class Riders {
public:
    /// Null for an object without one.
    using BodyLookup = std::function<Body*(const Object&)>;

    Riders(const WorldServices& services, BodyLookup bodyOf) : services_(services), bodyOf_(std::move(bodyOf)) {}

    /// Call after a step, once the objects have its result. A body in the air stays the rider that it was.
    void update(const std::vector<Support>& supports, const std::vector<Body*>& bodies);
    /// Call before a step, parents first. `seconds` is the time in which scripts made their moves.
    void holdBack(Body& body, const Mat4& parent, float seconds) const;

private:
    /// The body's nearest ancestor that moves `ground` too, or null.
    [[nodiscard]] const Object* sharedAncestor(const Body& body, const Object& ground) const;
    void restOn(Body& body, const Solid& ground) const;

    const WorldServices& services_;
    BodyLookup bodyOf_;
};

} // namespace fw
