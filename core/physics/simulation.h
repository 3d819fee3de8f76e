#pragma once

#include "core/physics/bullet_body.h"
#include "core/physics/contact_algorithm.h"

#include <btBulletDynamicsCommon.h>

namespace fw {

/// A dynamic body that rests on another body.
struct Support {
    const BulletBody* above;
    const BulletBody* below;
};

/// What a Bullet world borrows, and so must be made first.
struct BulletParts {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    AlgorithmFactory meshContacts = registerMeshContacts(dispatcher);
    AlgorithmFactory convexContacts = registerConvexContacts(dispatcher);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
};

/// A Bullet world. It repeats exactly if bodies come and go in the same order.
class Simulation final : private BulletParts, public btDiscreteDynamicsWorld {
public:
    Simulation();

    /// Without `wantsTouches`, `touches` leaves out what fast bodies passed through.
    void step(float seconds, bool wantsTouches);
    /// The objects whose colliders touched in the last step, in no order, and with repeats.
    [[nodiscard]] std::vector<Touch> touches();
    /// As of the last step. A weightless body rests on whatever it touches.
    [[nodiscard]] std::vector<Support> supports();
    /// Call before destroying all bodies: each would otherwise search every pair.
    void forgetPairs();
    /// A sleeping body notices nothing, not even that its floor has gone.
    void wakeAround(const btRigidBody& body);
    /// Call once a body has a bounce above 0. Until then no step looks for hits.
    void enableBounces() { anyBounce_ = true; }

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

    bool anyBounce_ = false;
    bool wantsTouches_ = false;
    std::vector<Touch> crossings_; ///< Those of the last step's touches that may have no contact.
    std::vector<BulletBody*> fast_;
};

} // namespace fw
