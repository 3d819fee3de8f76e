#include "core/physics/engine.h"

namespace fw {

namespace {

/// Resting bodies hover and sink by less than this.
constexpr float touchDistance = 0.002F;

/// Bullet also keeps points that are merely near.
bool isTouching(const btManifoldPoint& point) {
    return point.getDistance() <= touchDistance || point.getAppliedImpulse() > 0;
}

const Solid& solidOf(const btCollisionObject* body) {
    return *static_cast<const Solid*>(body->getUserPointer());
}

} // namespace

Simulation::Engine::Engine() : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration) {
    setForceUpdateAllAabbs(false);
    // Slower hits do not bounce, so that gravity alone cannot keep a body hopping.
    getSolverInfo().m_restitutionVelocityThreshold = 0.5F;
}

// Bullet multiplies the two bounces, so no ball would bounce on an ordinary floor. Its hook for this is global.
void Simulation::Engine::solveConstraints(btContactSolverInfo& info) {
    for (int index = 0; anyBounce && index < dispatcher.getNumManifolds(); ++index) {
        btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(index);
        for (int point = 0; point < manifold.getNumContacts(); ++point) {
            manifold.getContactPoint(point).m_combinedRestitution =
                std::max(manifold.getBody0()->getRestitution(), manifold.getBody1()->getRestitution());
        }
    }
    btDiscreteDynamicsWorld::solveConstraints(info);
}

Simulation::Simulation() : engine_(std::make_unique<Engine>()) {}

Simulation::~Simulation() = default;

void Simulation::step(float seconds) {
    engine_->stepSimulation(seconds, 0);
}

std::vector<Touch> Simulation::touches() const {
    std::vector<Touch> found;
    btDispatcher& dispatcher = *engine_->getDispatcher();
    for (int index = 0; index < dispatcher.getNumManifolds(); ++index) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(index);
        for (int at = 0; at < manifold.getNumContacts(); ++at) {
            const btManifoldPoint& point = manifold.getContactPoint(at);
            const Solid& first = solidOf(manifold.getBody0());
            const Solid& second = solidOf(manifold.getBody1());
            if (isTouching(point) && first.owner() != second.owner()) {
                found.push_back({first.objectAt(point.m_index0), second.objectAt(point.m_index1)});
                break;
            }
        }
    }
    return found;
}

void Simulation::forgetPairs() {
    struct RemoveAll final : btOverlapCallback {
        bool processOverlap(btBroadphasePair& /*pair*/) override { return true; }
    } removeAll;
    engine_->getPairCache()->processAllOverlappingPairs(&removeAll, engine_->getDispatcher());
}

// A sleeping body notices nothing, not even that its floor has gone.
void Simulation::wakeAround(const btRigidBody& body) {
    struct Wake final : btBroadphaseAabbCallback {
        bool process(const btBroadphaseProxy* proxy) override {
            static_cast<const btCollisionObject*>(proxy->m_clientObject)->activate();
            return true;
        }
    } wake;
    const btBroadphaseProxy& proxy = *body.getBroadphaseHandle();
    engine_->getBroadphase()->aabbTest(proxy.m_aabbMin, proxy.m_aabbMax, wake);
}

} // namespace fw
