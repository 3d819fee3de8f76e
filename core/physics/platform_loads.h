#pragma once

#include "core/physics/body.h"
#include "core/physics/simulation.h"

#include <functional>

namespace fw {

/// When a script moves an object, the dynamic bodies below it move too. If that also moves the kinematic platform on
/// which such a body rests, friction would move the body a second time. This finds those loads and undoes the first
/// move, so that friction alone carries them.
class PlatformLoads {
public:
    /// Null for an object without one.
    using BodyLookup = std::function<Body*(const Object&)>;

    PlatformLoads(const WorldServices& services, BodyLookup bodyOf) : services_(services), bodyOf_(std::move(bodyOf)) {}

    /// Call after a step, once the objects have its result. A load that is in the air stays a load.
    void update(const std::vector<Support>& supports, const std::vector<Body*>& bodies);
    /// Call before a step, parents first. `seconds` is the time in which scripts made their moves.
    void undoParentMove(Body& body, const Mat4& parent, float seconds) const;

private:
    /// The body's nearest ancestor that moves `ground` too, or null.
    [[nodiscard]] const Object* sharedAncestor(const Body& body, const Object& ground) const;
    void restOn(Body& body, const BulletBody& ground) const;

    const WorldServices& services_;
    BodyLookup bodyOf_;
};

} // namespace fw
