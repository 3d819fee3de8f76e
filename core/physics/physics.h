#pragma once

#include <framewalk/physics.h>

namespace fw {

/// Adds Collider, RigidBody and the system that steps them.
void addPhysics(Registry& registry);

} // namespace fw
