#pragma once

#include "core/physics/fixture.h"
#include "core/physics/limits.h"
#include "core/physics/platform_loads.h"
#include "core/physics/ray_index.h"

#include <set>

namespace fw {

/// Keeps a Bullet world in step with the enabled Colliders and RigidBodies, and runs the phase `physics`.
/// The Bullet world is made when the first of them is needed.
class PhysicsSystem final : public System {
public:
    /// Acts through the next step.
    struct AppliedForce {
        ObjectHandle object;
        Vec3 force{0};
        std::optional<Vec3> point{};
        Vec3 torque{0};
    };

    explicit PhysicsSystem(WorldServices& services)
        : services_(services), shapes_(services), clock_(services.world().settings()) {}
    ~PhysicsSystem() override;

    void describe(Profile& profile) override;
    void beginPhase(Phase phase) override;
    std::optional<Delivery> nextDelivery(Phase phase) override;

    void addForce(const AppliedForce& applied) { forces_.push_back(applied); }
    /// The change in angular velocity, in degrees a second, that an impulse at `point` gives a dynamic body.
    [[nodiscard]] Vec3 angularVelocityFrom(const Object& object, Vec3 impulse, Vec3 point);
    [[nodiscard]] std::optional<RayHit> castRay(const Ray& ray, ObjectHandle ignore);
    /// For `reportLimit`. True only once for each object and limit.
    bool isFirstReport(const Object& object, const PhysicsLimit& limit) {
        return reportedLimits_.emplace(object.handle().generation, &limit).second;
    }

private:
    struct Contact {
        std::uint64_t order; ///< The ranks of both objects.
        Touch touch;         ///< The earlier object first.
    };

    void step();
    bool refreshComponents();
    void readObjects(float seconds);
    void applyForces();
    void findLoads();
    void listContacts();
    template <class Visit>
    void forEachBody(const Visit& visit);
    template <class Visit>
    void forEachPlatform(const Visit& visit);
    [[nodiscard]] Body* bodyOf(const Object& object) const;

    WorldServices& services_;
    ShapeLibrary shapes_;
    std::unique_ptr<RayIndex> rays_;         ///< From the first ray on.
    std::unique_ptr<Simulation> simulation_; ///< Outlives the bodies and fixtures.
    ActiveComponents<RigidBody, Body> bodies_;
    ActiveComponents<Collider, Fixture> fixtures_;
    std::vector<std::uint32_t> bodyBySlot_; ///< Into `bodies_.present()`. An entry may be out of date.
    std::vector<Fixture*> platforms_;       ///< As of the last step.
    StepClock clock_;
    PlatformLoads loads_{services_, [this](const Object& object) { return bodyOf(object); }};
    std::set<std::pair<Serial, const PhysicsLimit*>> reportedLimits_;
    bool inSteps_ = false;
    std::vector<AppliedForce> forces_;
    std::vector<Contact> contacts_;
    std::size_t delivered_ = 0; ///< Two for each contact.
};

} // namespace fw
