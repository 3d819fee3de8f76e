#pragma once

#include "core/physics/convex_contacts.h"
#include "core/physics/mesh_contacts.h"
#include "core/physics/simulation.h"

#include <btBulletDynamicsCommon.h>

namespace fw {

/// What a Bullet world borrows, and so must be made first.
struct BulletParts {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    MeshContacts meshContacts{dispatcher};
    ConvexContacts convexContacts{dispatcher};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
};

class Simulation::DynamicsWorld final : private BulletParts, public btDiscreteDynamicsWorld {
public:
    DynamicsWorld();

    bool anyBounce = false; ///< Some body has had a bounce above 0.
    bool wantsTouches = false;
    std::vector<Touch> crossings; ///< Those of the last step's touches that may have no contact.

private:
    void saveKinematicState(btScalar seconds) override;
    void solveConstraints(btContactSolverInfo& info) override;
    /// These contacts would brake a fast body before it hits, and so swallow its bounce.
    void createPredictiveContacts(btScalar /*seconds*/) override {}
    /// Bodies have no motion states.
    void synchronizeMotionStates() override {}

    // These are in sweep.cpp.

    void integrateTransforms(btScalar seconds) override;
    void listFastBodies();
    void listCrossings();
    void stopAtImpacts();

    std::vector<BulletBody*> fast_;
};

} // namespace fw
