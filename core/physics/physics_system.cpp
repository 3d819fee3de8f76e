#include "core/physics/physics_system.h"

#include "core/world/world_matrices.h"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace fw {

PhysicsSystem::~PhysicsSystem() {
    if (simulation_) {
        simulation_->forgetPairs();
    }
}

/// Calls `visit(body, parent's world matrix or null)` in scene order, so `visit` may move the body's object.
template <class Visit>
void PhysicsSystem::forEachBody(const Visit& visit) {
    WorldMatrices matrices(stage_);
    for (Body* body : bodies_.present()) {
        if (stage_.parentOf(*body->object) == nullptr) {
            visit(*body, nullptr);
        } else {
            const Mat4 parent = matrices.ofParent(*body->object);
            visit(*body, &parent);
        }
    }
}

void PhysicsSystem::beginPhase(Phase phase) {
    if (phase != Phase::Physics) {
        return;
    }
    contacts_.clear();
    delivered_ = 0;
    // Static colliders alone have nothing to do, and rays bring them up to date themselves.
    if (stage_.members(typeid(RigidBody)).empty() || !callRolls()) {
        pushes_.clear();
        return;
    }
    const float seconds = 1.0F / static_cast<float>(stage_.world().settings().fixedRate);
    if (std::ranges::any_of(bodies_.present(), [](const Body* body) { return !body->component->isDynamic(); })) {
        // Scripts' moves first: unlike a glide, they take the dynamic bodies below along.
        forEachBody([](Body& body, const Mat4* parent) { body.follow(parent); });
        forEachBody([&](Body& body, const Mat4* parent) {
            if (!body.component->isDynamic()) {
                body.glide(parent, seconds);
            } else if (parent != nullptr) {
                body.stayUnder(*parent);
            }
        });
    }
    takeOverChanges();
    applyPushes();
    simulation_->step(seconds);
    const bool observed = stage_.isObserved();
    forEachBody([&](Body& body, const Mat4* parent) {
        if (body.writeBack(parent) && observed) {
            stage_.touched(*body.object, body.handle.index);
        }
    });
    listContacts();
}

std::optional<Delivery> PhysicsSystem::nextDelivery(Phase phase) {
    if (phase != Phase::Physics || delivered_ == contacts_.size() * 2) {
        return std::nullopt;
    }
    auto [object, other] = contacts_[delivered_ / 2].touch;
    if (delivered_++ % 2 == 1) {
        std::swap(object, other);
    }
    Call call;
    call.callback = Callback::OnCollision;
    call.other = other;
    return Delivery{object, call};
}

/// False if the physics world is empty.
bool PhysicsSystem::callRolls() {
    bodies_.callRoll(stage_);
    fixtures_.callRoll(stage_);
    if (bodies_.present().empty() && fixtures_.present().empty()) {
        return false;
    }
    if (!simulation_) {
        simulation_ = std::make_unique<Simulation>();
    }
    for (std::uint32_t index = 0; const Body* body : bodies_.present()) {
        const std::size_t slot = body->handle.object.slot;
        bodyBySlot_.resize(std::max(bodyBySlot_.size(), slot + 1));
        bodyBySlot_[slot] = index++;
    }
    return true;
}

Body* PhysicsSystem::bodyOf(const Object& object) const {
    const std::uint32_t slot = detail::ObjectAccess::slot(object);
    const auto& present = bodies_.present();
    if (slot >= bodyBySlot_.size() || bodyBySlot_[slot] >= present.size()) {
        return nullptr;
    }
    Body* body = present[bodyBySlot_[slot]];
    return body->object == &object ? body : nullptr;
}

Solid* PhysicsSystem::solidOf(ObjectHandle handle) const {
    const Object* object = stage_.world().find(handle);
    const Body* body = object != nullptr ? bodyOf(*object) : nullptr;
    return body != nullptr ? body->solid() : nullptr;
}

void PhysicsSystem::takeOverChanges() {
    forEachBody([](Body& body, const Mat4* parent) { body.follow(parent); });

    WorldMatrices matrices(stage_);
    const Object* previous = nullptr;
    Body* previousOwner = nullptr;
    for (Fixture* fixture : fixtures_.present()) {
        Body* owner = nullptr;
        // Stopping at the previous collider keeps a deep chain linear.
        for (const Object* at = fixture->object; at != nullptr; at = stage_.parentOf(*at)) {
            owner = at == previous ? previousOwner : bodyOf(*at);
            if (owner != nullptr || at == previous) {
                break;
            }
        }
        previous = fixture->object;
        previousOwner = owner;
        placeFixture(*fixture, owner, matrices);
    }

    const Vec3 gravity = glm::clamp(stage_.world().settings().gravity, -1e9, 1e9);
    for (Body* body : bodies_.present()) {
        body->settle(*simulation_, gravity);
    }
}

void PhysicsSystem::placeFixture(Fixture& fixture, Body* owner, WorldMatrices& matrices) {
    if (owner == nullptr || !owner->component->isDynamic() || fixture.component->trigger) {
        fixture.standAlone(owner, matrices.of(*fixture.object), shapes_, *simulation_);
    } else if (owner->object == fixture.object) {
        fixture.joinBody(*owner, nullptr, shapes_);
    } else {
        // From local transforms alone, so that it stays exactly the same while the body moves.
        Mat4 within(1);
        for (const Object* at = fixture.object; at != owner->object; at = stage_.parentOf(*at)) {
            within = toMatrix(at->transform()) * within;
        }
        fixture.joinBody(*owner, &within, shapes_);
    }
}

void PhysicsSystem::applyPushes() {
    for (const Push& push : pushes_) {
        if (const Solid* solid = solidOf(push.object)) {
            btRigidBody& body = solid->body();
            const float most = body.getMass() * maxPhysicsSpeed;
            const btVector3 arm =
                push.point ? toBullet(*push.point) - body.getCenterOfMassPosition() : btVector3(0, 0, 0);
            body.applyForce(toBullet(push.force, most), arm);
            body.applyTorque(toBullet(push.torque, most));
            body.activate();
        }
    }
    pushes_.clear();
}

void PhysicsSystem::listContacts() {
    if (stage_.listeners(Callback::OnCollision).empty()) {
        return;
    }
    for (Touch touch : simulation_->touches()) {
        const Object& first = *stage_.world().find(touch.first);
        const Object& second = *stage_.world().find(touch.second);
        if (!Stage::handles(first, Callback::OnCollision) && !Stage::handles(second, Callback::OnCollision)) {
            continue;
        }
        std::uint64_t earlier = stage_.rankOf(first);
        std::uint64_t later = stage_.rankOf(second);
        if (later < earlier) {
            std::swap(earlier, later);
            std::swap(touch.first, touch.second);
        }
        contacts_.push_back({earlier << 32U | later, touch});
    }
    std::sort(contacts_.begin(), contacts_.end(),
              [](const Contact& first, const Contact& second) { return first.order < second.order; });
    const auto samePair = [](const Contact& first, const Contact& second) { return first.order == second.order; };
    contacts_.erase(std::unique(contacts_.begin(), contacts_.end(), samePair), contacts_.end());
}

Vec3 PhysicsSystem::spinFrom(ObjectHandle object, Vec3 impulse, Vec3 point) {
    if (!callRolls()) {
        return Vec3(0);
    }
    takeOverChanges();
    const Solid* solid = solidOf(object);
    if (solid == nullptr) {
        return Vec3(0);
    }
    const btRigidBody& body = solid->body();
    const btVector3 arm = toBullet(point) - body.getCenterOfMassPosition();
    const btVector3 twist = arm.cross(toBullet(impulse, body.getMass() * maxPhysicsSpeed));
    return glm::degrees(fromBullet(body.getInvInertiaTensorWorld() * twist * body.getAngularFactor()));
}

std::optional<RayHit> PhysicsSystem::castRay(const Ray& ray, ObjectHandle ignore) {
    std::optional<RayHit> nearest;
    if (!callRolls()) {
        return nearest;
    }
    takeOverChanges();
    const auto castAt = [&](const auto& roster) {
        for (const auto* item : roster.present()) {
            if (const Solid* solid = item->solid()) {
                solid->castRay(ray, ignore, nearest);
            }
        }
    };
    castAt(bodies_);
    castAt(fixtures_);
    return nearest;
}

} // namespace fw
