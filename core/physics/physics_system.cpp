#include "core/physics/physics_system.h"

#include "core/world/world_matrices.h"

#include <glm/common.hpp>

#include <algorithm>
#include <deque>

namespace fw {

PhysicsSystem::~PhysicsSystem() {
    if (simulation_) {
        simulation_->forgetPairs();
    }
}

/// Calls `visit(body, parent's world matrix or null)` in scene order, so `visit` may move the body's object.
template <class Visit>
void PhysicsSystem::forEachBody(const Visit& visit) {
    WorldMatrices matrices(services_);
    for (Body* body : bodies_.present()) {
        if (services_.parentOf(*body->object) == nullptr) {
            visit(*body, nullptr);
        } else {
            const Mat4 parent = matrices.ofParent(*body->object);
            visit(*body, &parent);
        }
    }
}

/// Calls `visit(fixture, world matrix)`.
template <class Visit>
void PhysicsSystem::forEachPlatform(const Visit& visit) {
    WorldMatrices matrices(services_);
    for (Fixture* fixture : platforms_) {
        if (const Object* object = services_.world().find(fixture->handle.object)) {
            visit(*fixture, matrices.of(*object));
        }
    }
}

void PhysicsSystem::describe(Profile& profile) {
    profile.describeComponent("Collider", ComponentRole::Collider, idOf(Phase::Physics),
                              "their colliders touched after a fixed step");
    profile.describeComponent("RigidBody", ComponentRole::Body);
}

void PhysicsSystem::beginPhase(Phase phase) {
    // What happens from `update` to the next frame's first step is a frame's move.
    if ((phase == Phase::FixedUpdate || phase == Phase::Update) && !std::exchange(inSteps_, true)) {
        forEachPlatform([this](Fixture& fixture, const Mat4& matrix) { fixture.endFrameMove(matrix, clock_.frame()); });
    }
    if (phase == Phase::Update) {
        inSteps_ = false;
        clock_.endSteps(services_.world().seconds());
        forEachPlatform([](Fixture& fixture, const Mat4& matrix) { fixture.beginFrameMove(matrix); });
    } else if (phase == Phase::Physics) {
        step();
    } else if (phase == Phase::Spawn) { // The scene may have changed.
        clock_.setRates(services_.world().settings());
    }
}

void PhysicsSystem::step() {
    contacts_.clear();
    delivered_ = 0;
    platforms_.clear();
    clock_.beginStep();
    // Static colliders alone have nothing to do.
    if (services_.members(typeid(RigidBody)).empty() || !refreshComponents()) {
        forces_.clear();
        return;
    }
    const float seconds = 1.0F / static_cast<float>(services_.world().settings().fixedRate);
    if (std::ranges::any_of(bodies_.present(), [](const Body* body) { return !body->component->isDynamic(); })) {
        // Scripts' moves come first. Unlike velocities, they also move dynamic descendants that are not loads.
        const float movedSeconds = seconds + static_cast<float>(clock_.frame().end - clock_.frame().begin);
        forEachBody([&](Body& body, const Mat4* parent) {
            if (parent != nullptr) {
                loads_.undoParentMove(body, *parent, movedSeconds);
            }
            body.readTransform(parent);
        });
        forEachBody([&](Body& body, const Mat4* parent) {
            if (!body.component->isDynamic()) {
                body.moveByVelocity(parent, seconds);
            } else if (parent != nullptr) {
                body.stayUnder(*parent);
            }
        });
    }
    readObjects(seconds);
    applyForces();
    simulation_->step(seconds, !services_.listeners(Callback::OnCollision).empty());
    const bool observed = services_.isObserved();
    forEachBody([&](Body& body, const Mat4* parent) {
        if (body.writeBack(parent) && observed) {
            services_.touched(*body.object, body.handle.index);
        }
    });
    findLoads();
    listContacts();
}

void PhysicsSystem::findLoads() {
    bool anyNested = false;
    for (Body* body : bodies_.present()) {
        body->jumps = false;
        if (!platforms_.empty() && body->bulletBody() != nullptr && services_.parentOf(*body->object) != nullptr) {
            anyNested = true;
        } else {
            body->onPlatform.reset();
        }
    }
    if (anyNested) {
        loads_.update(simulation_->supports(), bodies_.present());
    }
}

std::optional<Delivery> PhysicsSystem::nextDelivery(Phase phase) {
    if (phase != Phase::Physics || delivered_ == contacts_.size() * 2) {
        return std::nullopt;
    }
    const auto [first, second] = contacts_[delivered_ / 2].touch;
    return delivered_++ % 2 == 0 ? Delivery::collision(first, second) : Delivery::collision(second, first);
}

/// False if the physics world is empty.
bool PhysicsSystem::refreshComponents() {
    bodies_.refresh(services_);
    fixtures_.refresh(services_);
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

void PhysicsSystem::readObjects(float seconds) {
    forEachBody([](Body& body, const Mat4* parent) { body.readTransform(parent); });

    WorldMatrices matrices(services_);
    const StepContext context{shapes_, *simulation_, seconds, clock_.playbackTime()};
    const Object* previous = nullptr;
    Body* previousOwner = nullptr;
    for (Fixture* fixture : fixtures_.present()) {
        Body* owner = nullptr;
        // Stopping at the previous collider keeps a deep chain linear.
        for (const Object* at = fixture->object; at != nullptr; at = services_.parentOf(*at)) {
            owner = at == previous ? previousOwner : bodyOf(*at);
            if (owner != nullptr || at == previous) {
                break;
            }
        }
        previous = fixture->object;
        previousOwner = owner;
        if (owner != nullptr && owner->component->isDynamic() && !fixture->component->trigger) {
            fixture->joinBody(*owner, services_, shapes_);
            continue;
        }
        fixture->updateOwnBody(owner, matrices.of(*fixture->object), context);
        if (fixture->isPlatform()) {
            platforms_.push_back(fixture);
        }
    }

    const Vec3 gravity = glm::clamp(services_.world().settings().gravity, -1e9, 1e9);
    for (Body* body : bodies_.present()) {
        body->updateBulletBody(*simulation_, gravity);
    }
}

void PhysicsSystem::applyForces() {
    for (const AppliedForce& applied : forces_) {
        const Object* object = services_.world().find(applied.object);
        if (const Body* target = object != nullptr ? bodyOf(*object) : nullptr; target && target->bulletBody()) {
            btRigidBody& body = target->bulletBody()->body();
            const float most = body.getMass() * maxPhysicsSpeed;
            const btVector3 arm =
                applied.point ? toBullet(*applied.point) - body.getCenterOfMassPosition() : btVector3(0, 0, 0);
            body.applyForce(withinLimit(applied.force, most, *object, accelerationLimit), arm);
            body.applyTorque(withinLimit(applied.torque, most, *object, torqueLimit));
            body.activate();
        }
    }
    forces_.clear();
}

void PhysicsSystem::listContacts() {
    if (services_.listeners(Callback::OnCollision).empty()) {
        return;
    }
    for (Touch touch : simulation_->touches()) {
        const Object& first = *services_.world().find(touch.first);
        const Object& second = *services_.world().find(touch.second);
        if (!runtime::handles(first, Callback::OnCollision) && !runtime::handles(second, Callback::OnCollision)) {
            continue;
        }
        std::uint64_t earlier = services_.rankOf(first);
        std::uint64_t later = services_.rankOf(second);
        if (later < earlier) {
            std::swap(earlier, later);
            std::swap(touch.first, touch.second);
        }
        contacts_.push_back({earlier << 32U | later, touch});
    }
    std::ranges::sort(contacts_, {}, &Contact::order);
    const auto samePair = [](const Contact& first, const Contact& second) { return first.order == second.order; };
    contacts_.erase(std::unique(contacts_.begin(), contacts_.end(), samePair), contacts_.end());
}

// This builds a temporary body, so it sees changes made since the last step and leaves the simulation alone.
Vec3 PhysicsSystem::angularVelocityFrom(const Object& object, Vec3 impulse, Vec3 point) {
    Body body;
    static_cast<LiveComponent<RigidBody>&>(body) = componentsOf<RigidBody>(object).front();
    const Object* parent = services_.parentOf(object);
    const Mat4 parentMatrix = parent != nullptr ? parent->worldMatrix() : Mat4(1);
    body.readTransform(parent != nullptr ? &parentMatrix : nullptr);

    const World& world = services_.world();
    std::deque<Fixture> fixtures;
    for (std::vector<ObjectHandle> ahead{object.handle()}; !ahead.empty();) {
        const Object& part = *world.find(ahead.back());
        ahead.pop_back();
        if (&part != &object && enabledComponent<RigidBody>(part) != nullptr) {
            continue;
        }
        for (const LiveComponent<Collider>& collider : componentsOf<Collider>(part)) {
            if (part.isEnabled() && !collider.component->trigger) {
                static_cast<LiveComponent<Collider>&>(fixtures.emplace_back()) = collider;
                fixtures.back().joinBody(body, services_, shapes_);
            }
        }
        const std::vector<ObjectHandle> children = world.childrenOf(part.handle());
        ahead.insert(ahead.end(), children.rbegin(), children.rend());
    }
    return body.angularVelocityFrom(impulse, point);
}

std::optional<RayHit> PhysicsSystem::castRay(const Ray& ray, ObjectHandle ignore) {
    if (!rays_) {
        rays_ = std::make_unique<RayIndex>(services_, shapes_);
    }
    return rays_->cast(ray, ignore);
}

std::unique_ptr<System> makePhysicsSystem(WorldServices& services) {
    return std::make_unique<PhysicsSystem>(services);
}

} // namespace fw
