// Continuous collision detection for fast bodies. Bullet would sweep only a small ball in the middle of a single
// convex shape, and only against what stands still.

#include "core/physics/impact.h"
#include "core/physics/simulation.h"

#include <algorithm>

namespace fw {

namespace {

/// What the sweep may hit, leaving out parts of the same RigidBody.
std::vector<BulletBody*> bodiesAlong(const Sweep& sweep, btBroadphaseInterface& broadphase) {
    struct Collect final : btBroadphaseAabbCallback {
        bool process(const btBroadphaseProxy* proxy) override {
            found.push_back(&BulletBody::of(static_cast<const btCollisionObject*>(proxy->m_clientObject)));
            return true;
        }
        std::vector<BulletBody*> found;
    } collect;
    const BulletBody& bulletBody = sweep.bulletBody;
    const auto [min, max] =
        sweptBounds(*bulletBody.body().getCollisionShape(), sweep.start, sweep.motion.applyTo(sweep.start),
                    arcHeightOf(bulletBody.turningRadius(), sweep.motion.turn.length()));
    broadphase.aabbTest(min, max, collect);
    std::erase_if(collect.found, [&](const BulletBody* other) {
        return other->owner() == bulletBody.owner() || other->pieces().empty() ||
               (bulletBody.isMesh() && other->isMesh());
    });
    return std::move(collect.found);
}

/// Whether the two move far enough against each other for the contacts to miss something.
bool areFast(const Sweep& first, const Sweep& second) {
    const float reach = (first.motion.shift - second.motion.shift).length() +
                        first.motion.turn.length() * first.bulletBody.turningRadius() +
                        second.motion.turn.length() * second.bulletBody.turningRadius();
    return reach > first.bulletBody.thickness() / 2;
}

Sweep lastSweepOf(const BulletBody& bulletBody) {
    return {bulletBody, bulletBody.motion().applyTo(bulletBody.body().getWorldTransform(), -1), bulletBody.motion()};
}

/// A kinematic body is assumed to repeat its last move.
Sweep nextSweepOf(const BulletBody& bulletBody) {
    return {bulletBody, bulletBody.body().getWorldTransform(), bulletBody.motion()};
}

/// Shortens the motion of `body`, which is dynamic, so that the two touch as the next step begins.
void stopAtImpact(BulletBody& body, BulletBody& other) {
    const Sweep sweep = nextSweepOf(body);
    const Sweep otherSweep = nextSweepOf(other);
    const auto impact = areFast(sweep, otherSweep) ? findImpact(sweep, otherSweep) : std::nullopt;
    if (!impact) {
        return;
    }
    Motion motion = sweep.motion * impact->fraction;
    if (other.mobility() == Mobility::Dynamic) {
        other.setMotion(other.motion() * impact->fraction);
    } else if (other.mobility() == Mobility::Kinematic) {
        // Nothing stops it, so the body goes with it for the rest of the step.
        const btVector3 point = other.motion().applyTo(otherSweep.start, impact->fraction).invXform(impact->point);
        const float onward = (other.motion().applyTo(otherSweep.start) * point - impact->point).dot(impact->normal);
        motion.shift += impact->normal * onward * body.body().getLinearFactor();
        body.body().activate();
    }
    if (impact->wasDeep && other.mobility() != Mobility::Dynamic) {
        // Otherwise a body that spins on a floor would sink through it, a little in each step.
        motion.shift += impact->normal * impact->excess * body.body().getLinearFactor();
        const btVector3 velocity = body.body().getLinearVelocity();
        const btVector3 arm = impact->point - otherSweep.start.getOrigin();
        const float inward = (other.body().getVelocityInLocalPoint(arm) - velocity).dot(impact->normal);
        body.body().setLinearVelocity(velocity +
                                      impact->normal * std::max(inward, 0.0F) * body.body().getLinearFactor());
    }
    body.setMotion(motion);
}

} // namespace

void Simulation::integrateTransforms(btScalar seconds) {
    listCrossings();
    for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
        if (const btRigidBody* body = m_nonStaticRigidBodies[index]; !body->isKinematicObject()) {
            BulletBody::of(body).setMotion(
                body->isActive() ? Motion{body->getLinearVelocity(), body->getAngularVelocity()} * seconds : Motion());
        }
    }
    listFastBodies();
    stopAtImpacts();
    for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
        if (btRigidBody* body = m_nonStaticRigidBodies[index]; !body->isKinematicObject() && body->isActive()) {
            body->proceedToTransform(BulletBody::of(body).motion().applyTo(body->getWorldTransform()));
        }
    }
}

void Simulation::listFastBodies() {
    fast_.clear();
    for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
        if (BulletBody& bulletBody = BulletBody::of(m_nonStaticRigidBodies[index]); bulletBody.isFast()) {
            fast_.push_back(&bulletBody);
        }
    }
}

/// Contacts are found where things stand as a step begins. This adds what was passed on the way there.
void Simulation::listCrossings() {
    crossings_.clear();
    if (!wantsTouches_) {
        return;
    }
    listFastBodies();
    for (const BulletBody* bulletBody : fast_) {
        for (const BulletBody* other : bodiesAlong(lastSweepOf(*bulletBody), broadphase)) {
            if (dispatcher.needsResponse(&bulletBody->body(), &other->body())) {
                continue;
            }
            const bool swapped =
                bulletBody->isMesh() || (!other->isMesh() && other->thickness() < bulletBody->thickness());
            const Sweep first = lastSweepOf(swapped ? *other : *bulletBody);
            const Sweep second = lastSweepOf(swapped ? *bulletBody : *other);
            if (areFast(first, second)) {
                findCrossings(first, second, crossings_);
            }
        }
    }
}

void Simulation::stopAtImpacts() {
    std::vector<std::pair<BulletBody*, BulletBody*>> pairs; // A dynamic one first.
    for (BulletBody* bulletBody : fast_) {
        for (BulletBody* other : bodiesAlong(nextSweepOf(*bulletBody), broadphase)) {
            if (dispatcher.needsResponse(&bulletBody->body(), &other->body())) {
                const bool isDynamic = bulletBody->mobility() == Mobility::Dynamic;
                pairs.emplace_back(isDynamic ? bulletBody : other, isDynamic ? other : bulletBody);
            }
        }
    }
    // Kinematic obstacles come first, since they can push a body further. The others only shorten its motion.
    for (const Mobility kind : {Mobility::Kinematic, Mobility::Static, Mobility::Dynamic}) {
        for (const auto& [body, other] : pairs) {
            if (other->mobility() == kind) {
                stopAtImpact(*body, *other);
            }
        }
    }
}

} // namespace fw
