// The part of the engine that follows fast solids through a step. Bullet would sweep only a small ball in the middle
// of a single convex shape, and only against what stands still.

#include "core/physics/engine.h"
#include "core/physics/impact.h"

#include <algorithm>

namespace fw {

namespace {

/// The solids of other bodies that one may meet on that course.
std::vector<Solid*> solidsAlong(const Course& course, btBroadphaseInterface& broadphase) {
    struct Collect final : btBroadphaseAabbCallback {
        bool process(const btBroadphaseProxy* proxy) override {
            found.push_back(&Solid::of(static_cast<const btCollisionObject*>(proxy->m_clientObject)));
            return true;
        }
        std::vector<Solid*> found;
    } collect;
    const Solid& solid = course.solid;
    const auto [min, max] =
        sweptBounds(*solid.body().getCollisionShape(), course.start, course.motion.applyTo(course.start),
                    bulgeOf(solid.turningRadius(), course.motion.turn.length()));
    broadphase.aabbTest(min, max, collect);
    std::erase_if(collect.found, [&](const Solid* other) {
        return other->owner() == solid.owner() || other->pieces().empty() || (solid.isMesh() && other->isMesh());
    });
    return std::move(collect.found);
}

/// Whether the two move far enough against each other for the contacts to miss something.
bool areFast(const Course& first, const Course& second) {
    const float reach = (first.motion.shift - second.motion.shift).length() +
                        first.motion.turn.length() * first.solid.turningRadius() +
                        second.motion.turn.length() * second.solid.turningRadius();
    return reach > first.solid.thickness() / 2;
}

Course lastCourseOf(const Solid& solid) {
    return {solid, solid.motion().applyTo(solid.body().getWorldTransform(), -1), solid.motion()};
}

/// A kinematic solid is taken to go on as it came.
Course nextCourseOf(const Solid& solid) {
    return {solid, solid.body().getWorldTransform(), solid.motion()};
}

/// Shortens the motion of `body`, which is dynamic, so that the two touch as the next step begins.
void stopAtImpact(Solid& body, Solid& other) {
    const Course course = nextCourseOf(body);
    const Course otherCourse = nextCourseOf(other);
    const auto impact = areFast(course, otherCourse) ? findImpact(course, otherCourse) : std::nullopt;
    if (!impact) {
        return;
    }
    Motion motion = course.motion * impact->share;
    if (other.mobility() == Mobility::Dynamic) {
        other.setMotion(other.motion() * impact->share);
    } else if (other.mobility() == Mobility::Kinematic) {
        // Nothing stops it, so the body goes with it for the rest of the step.
        const btVector3 point = other.motion().applyTo(otherCourse.start, impact->share).invXform(impact->point);
        const float onward = (other.motion().applyTo(otherCourse.start) * point - impact->point).dot(impact->normal);
        motion.shift += impact->normal * onward * body.body().getLinearFactor();
        body.body().activate();
    }
    if (impact->wasDeep && other.mobility() != Mobility::Dynamic) {
        // Or what whirls on a floor would drill through it, a little in each step.
        motion.shift += impact->normal * impact->excess * body.body().getLinearFactor();
        const btVector3 velocity = body.body().getLinearVelocity();
        const btVector3 arm = impact->point - otherCourse.start.getOrigin();
        const float inward = (other.body().getVelocityInLocalPoint(arm) - velocity).dot(impact->normal);
        body.body().setLinearVelocity(velocity +
                                      impact->normal * std::max(inward, 0.0F) * body.body().getLinearFactor());
    }
    body.setMotion(motion);
}

} // namespace

void Simulation::Engine::integrateTransforms(btScalar seconds) {
    listCrossings();
    for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
        if (const btRigidBody* body = m_nonStaticRigidBodies[index]; !body->isKinematicObject()) {
            Solid::of(body).setMotion(
                body->isActive() ? Motion{body->getLinearVelocity(), body->getAngularVelocity()} * seconds : Motion());
        }
    }
    listFastSolids();
    stopAtImpacts();
    for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
        if (btRigidBody* body = m_nonStaticRigidBodies[index]; !body->isKinematicObject() && body->isActive()) {
            body->proceedToTransform(Solid::of(body).motion().applyTo(body->getWorldTransform()));
        }
    }
}

void Simulation::Engine::listFastSolids() {
    fast_.clear();
    for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
        if (Solid& solid = Solid::of(m_nonStaticRigidBodies[index]); solid.isFast()) {
            fast_.push_back(&solid);
        }
    }
}

/// Contacts are found where things stand as a step begins. This adds what was passed on the way there.
void Simulation::Engine::listCrossings() {
    crossings.clear();
    if (!wantsTouches) {
        return;
    }
    listFastSolids();
    for (const Solid* solid : fast_) {
        for (const Solid* other : solidsAlong(lastCourseOf(*solid), broadphase)) {
            if (dispatcher.needsResponse(&solid->body(), &other->body())) {
                continue;
            }
            const bool swapped = solid->isMesh() || (!other->isMesh() && other->thickness() < solid->thickness());
            const Course first = lastCourseOf(swapped ? *other : *solid);
            const Course second = lastCourseOf(swapped ? *solid : *other);
            if (areFast(first, second)) {
                findCrossings(first, second, crossings);
            }
        }
    }
}

void Simulation::Engine::stopAtImpacts() {
    std::vector<std::pair<Solid*, Solid*>> pairs; // A dynamic one first.
    for (Solid* solid : fast_) {
        for (Solid* other : solidsAlong(nextCourseOf(*solid), broadphase)) {
            if (dispatcher.needsResponse(&solid->body(), &other->body())) {
                const bool isDynamic = solid->mobility() == Mobility::Dynamic;
                pairs.emplace_back(isDynamic ? solid : other, isDynamic ? other : solid);
            }
        }
    }
    // Each kind works on what the ones before have left of the motion. Only the first can add to it.
    for (const Mobility kind : {Mobility::Kinematic, Mobility::Static, Mobility::Dynamic}) {
        for (const auto& [body, other] : pairs) {
            if (other->mobility() == kind) {
                stopAtImpact(*body, *other);
            }
        }
    }
}

} // namespace fw
