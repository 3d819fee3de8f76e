#pragma once

#include "core/physics/simulation.h"

#include <btBulletDynamicsCommon.h>

namespace fw {

/// What a Bullet world borrows, and so must be made first.
struct BulletServices {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
};

class Simulation::Engine final : private BulletServices, public btDiscreteDynamicsWorld {
public:
    Engine();

    bool anyBounce = false; ///< Some solid has had a bounce above 0.

private:
    void solveConstraints(btContactSolverInfo& info) override;
    /// These contacts would brake a fast body before it hits, and so swallow its bounce. It is still swept.
    void createPredictiveContacts(btScalar /*seconds*/) override {}
    /// Solids have no motion states.
    void synchronizeMotionStates() override {}
};

} // namespace fw
