#include "core/components/camera.h"
#include "core/components/culling.h"
#include "core/components/hitbox.h"
#include "core/components/light.h"
#include "core/components/mesh.h"
#include "core/components/motion.h"
#include "core/components/mover.h"
#include "core/components/probe.h"
#include "core/components/rules.h"
#include "core/components/spin.h"
#include "core/physics/physics.h"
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

    addPhysics(registry);

    addAll<Spin, Mover, Hitbox>(registry);
    registry.addSystem(makeMotionSystem);

    addAll<Probe, Rules, Script>(registry);
    registry.addSystem(makeScriptSystem);
    return registry;
}

} // namespace fw
