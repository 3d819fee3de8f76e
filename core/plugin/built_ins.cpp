#include "core/components/camera.h"
#include "core/components/culling.h"
#include "core/components/hitbox.h"
#include "core/components/light.h"
#include "core/components/mesh.h"
#include "core/components/mover.h"
#include "core/components/probe.h"
#include "core/components/rules.h"
#include "core/components/spin.h"
#include "core/physics/collider.h"
#include "core/physics/rigid_body.h"
#include "core/script/script.h"

namespace fw {
namespace {

template <class... Components>
void addAll(Registry& registry) {
    (static_cast<void>(registry.add<Components>()), ...); // Their names differ, so none is refused.
}

} // namespace

Registry Registry::withBuiltIns() {
    Registry registry;
    addAll<Mesh, Camera, Light, Culling>(registry);
    registry.addSystem(makeCameraSystem);

    addAll<Collider, RigidBody>(registry);
    registry.addSystem(makePhysicsSystem);

    addAll<Spin, Mover, Hitbox>(registry);
    registry.addSystem(makeMotionSystem);
    registry.addSystem(makeCollisionSystem);

    addAll<Probe, Rules, Script>(registry);
    registry.addSystem(makeScriptSystem);
    return registry;
}

} // namespace fw
