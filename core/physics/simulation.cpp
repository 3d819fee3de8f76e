#include "core/physics/simulation.h"

namespace fw {

namespace {

/// Resting bodies hover and sink by less than this.
constexpr float touchDistance = 0.002F;

/// Bullet also keeps points that are merely near.
bool isTouching(const btManifoldPoint& point) {
    return point.getDistance() <= touchDistance || point.getAppliedImpulse() > 0;
}

/// Bullet multiplies the two bounces, so no ball would bounce on an ordinary floor. Its hook for this is global.
void setBounce(btManifoldPoint& point, const btRigidBody& first, const btRigidBody& second,
               const btContactSolverInfo& info) {
    const btVector3 velocity =
        first.getVelocityInLocalPoint(point.getPositionWorldOnA() - first.getCenterOfMassPosition()) -
        second.getVelocityInLocalPoint(point.getPositionWorldOnB() - second.getCenterOfMassPosition());
    const float speed = -velocity.dot(point.m_normalWorldOnB);
    const bool hits = speed >= info.m_restitutionVelocityThreshold && point.getDistance() < speed * info.m_timeStep;
    point.m_combinedRestitution = hits ? std::max(first.getRestitution(), second.getRestitution()) : 0;
    // The solver would take a gap off the rebound, and add an overlap to it.
    if (point.m_combinedRestitution > 0) {
        point.setDistance(0);
    }
}

} // namespace

Simulation::Simulation() : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration) {
    setForceUpdateAllAabbs(false);
    // Slower hits do not bounce, so that gravity alone cannot keep a body hopping.
    getSolverInfo().m_restitutionVelocityThreshold = 0.5F;
}

void Simulation::saveKinematicState(btScalar seconds) {
    for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
        if (const btRigidBody* body = m_nonStaticRigidBodies[index]; body->isKinematicObject()) {
            BulletBody::of(body).deriveVelocities(seconds);
        }
    }
}

void Simulation::solveConstraints(btContactSolverInfo& info) {
    for (int index = 0; anyBounce_ && index < dispatcher.getNumManifolds(); ++index) {
        btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(index);
        const btRigidBody& first = *btRigidBody::upcast(manifold.getBody0());
        const btRigidBody& second = *btRigidBody::upcast(manifold.getBody1());
        for (int point = 0; point < manifold.getNumContacts() && dispatcher.needsResponse(&first, &second); ++point) {
            setBounce(manifold.getContactPoint(point), first, second, info);
        }
    }
    btDiscreteDynamicsWorld::solveConstraints(info);
}

void Simulation::step(float seconds, bool wantsTouches) {
    wantsTouches_ = wantsTouches;
    stepSimulation(seconds, 0);
}

std::vector<Touch> Simulation::touches() {
    std::vector<Touch> found = crossings_;
    for (int index = 0; index < dispatcher.getNumManifolds(); ++index) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(index);
        for (int at = 0; at < manifold.getNumContacts(); ++at) {
            const btManifoldPoint& point = manifold.getContactPoint(at);
            const BulletBody& first = BulletBody::of(manifold.getBody0());
            const BulletBody& second = BulletBody::of(manifold.getBody1());
            if (isTouching(point) && first.owner() != second.owner()) {
                found.push_back({first.objectAt(point.m_index0), second.objectAt(point.m_index1)});
                break;
            }
        }
    }
    return found;
}

std::vector<Support> Simulation::supports() {
    std::vector<Support> found;
    const auto addIfResting = [&found](const BulletBody& above, const BulletBody& below, const btVector3& normal) {
        const btVector3& gravity = above.body().getGravity();
        if (above.mobility() == Mobility::Dynamic && -normal.dot(gravity) >= gravity.length() / 4) {
            found.push_back({&above, &below});
        }
    };
    for (int index = 0; index < dispatcher.getNumManifolds(); ++index) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(index);
        if (manifold.getNumContacts() > 0 && dispatcher.needsResponse(manifold.getBody0(), manifold.getBody1())) {
            const BulletBody& first = BulletBody::of(manifold.getBody0());
            const BulletBody& second = BulletBody::of(manifold.getBody1());
            addIfResting(first, second, manifold.getContactPoint(0).m_normalWorldOnB);
            addIfResting(second, first, -manifold.getContactPoint(0).m_normalWorldOnB);
        }
    }
    return found;
}

void Simulation::forgetPairs() {
    struct RemoveAll final : btOverlapCallback {
        bool processOverlap(btBroadphasePair& /*pair*/) override { return true; }
    } removeAll;
    getPairCache()->processAllOverlappingPairs(&removeAll, &dispatcher);
}

void Simulation::wakeAround(const btRigidBody& body) {
    struct Wake final : btBroadphaseAabbCallback {
        bool process(const btBroadphaseProxy* proxy) override {
            static_cast<const btCollisionObject*>(proxy->m_clientObject)->activate();
            return true;
        }
    } wake;
    const btBroadphaseProxy& proxy = *body.getBroadphaseHandle();
    broadphase.aabbTest(proxy.m_aabbMin, proxy.m_aabbMax, wake);
}

} // namespace fw
