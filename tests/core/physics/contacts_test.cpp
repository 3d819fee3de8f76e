#include "tests/core/physics/physics_scene.h"

#include <glm/glm.hpp>
#include <glm/trigonometric.hpp>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Contacts, ComeByEarlierObjectThenLaterAndGoOnDuringSleep) {
    PhysicsScene scene(physicsBody("top", R"("position": [0, 1.5, 0])") +
                       physicsBody("side", R"("position": [5, 0.5, 0])") + physicsFloor +
                       physicsBody("base", R"("position": [0, 0.5, 0])"));
    for (const int frames : {2, 300}) {
        scene.run(frames);
        EXPECT_THAT(scene.touches, ElementsAre("top>base", "base>top", "side>floor", "base>floor"));
    }
}

TEST(Contacts, LeaveOutWhatIsOnlyNear) {
    PhysicsScene scene(physicsBody("a", "") +
                           physicsBody("b", R"("position": [1.01, 0, 0])", "", R"("shape": "sphere")"),
                       R"("gravity": [0, 0, 0])");
    scene.run(2);
    EXPECT_THAT(scene.touches, IsEmpty());
}

TEST(Contacts, ATriggerReportsABodyAndDoesNotStopIt) {
    PhysicsScene scene(physicsFloor + R"({"id": "zone", "position": [0, 3, 0], "components": [
        {"type": "Collider", "trigger": true, "size": [2, 2, 2]}, {"type": "Toucher"}]},)" +
                       physicsBody("box", R"("position": [0, 5, 0])"));
    scene.run(30);
    EXPECT_THAT(scene.touches, ElementsAre("zone>box", "box>zone"));
    EXPECT_NEAR(scene.body("box").velocity.y, -9.81 * 0.6, 1e-3);
    scene.run(60);
    EXPECT_THAT(scene.touches, ElementsAre("box>floor"));
}

TEST(Contacts, NeedARigidBodyOnOneSideAndNeverPairABodyWithItself) {
    PhysicsScene scene(physicsFloor + R"({"id": "rock", "components": [{"type": "Collider"}, {"type": "Toucher"}]},)" +
                       physicsBody("probe", R"("position": [9, 0, 0])", R"("kinematic": true)") +
                       physicsBody("box", R"("position": [0, 50, 0])") +
                       R"({"id": "aura", "parent": "box", "components": [{"type": "Collider", "trigger": true}]})");
    scene.run(3);
    EXPECT_THAT(scene.touches, ElementsAre("probe>floor"));
}

TEST(Forces, ActThroughOneStepAndImpulsesAtOnce) {
    PhysicsScene scene(physicsBody("box", "", R"("mass": 2, "angularDamping": 0)"), R"("gravity": [0, 0, 0])");
    applyForce(scene.world(), scene.handle("box"), {100, 0, 0});
    applyTorque(scene.world(), scene.handle("box"), {0, 0, 10});
    EXPECT_EQ(scene.body("box").velocity, Vec3(0));
    scene.run(5);
    const double inertia = 2.0 / 6;
    EXPECT_NEAR(scene.body("box").velocity.x, 1, 1e-5);
    EXPECT_NEAR(scene.body("box").angularVelocity.z, glm::degrees(10 * 0.02 / inertia), 0.01);

    applyImpulse(scene.world(), scene.handle("box"), {0, 0, 1}, scene.position("box") + Vec3(0, 0.5, 0));
    EXPECT_NEAR(scene.body("box").velocity.z, 0.5, 1e-5);
    EXPECT_NEAR(scene.body("box").angularVelocity.x, glm::degrees(0.5 / inertia), 0.01);
}

TEST(Forces, AreRefusedWithTheReason) {
    PhysicsScene scene(physicsFloor + physicsBody("lift", "", R"("kinematic": true)") +
                       physicsBody("off", R"("enabled": false)") + physicsBody("box", ""));
    for (const char* id : {"floor", "lift", "off"}) {
        applyImpulse(scene.world(), scene.handle(id), Vec3(1));
    }
    applyForce(scene.world(), scene.handle("box"), Vec3(std::nanf("")));
    using testing::HasSubstr;
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("\"floor\": it has no RigidBody"), HasSubstr("kinematic"),
                                            HasSubstr("not enabled"), HasSubstr("NaN")));
}

TEST(Rays, FindTheNearestSolidAsThingsNowStand) {
    PhysicsScene scene(
        physicsFloor + physicsBody("ball", R"("position": [0, 3, 0])", "", R"("shape": "sphere")") +
        R"({"id": "zone", "position": [0, 6, 0], "components": [{"type": "Collider", "trigger": true}]})");
    const auto down = [&](Vec3 from, float reach = std::numeric_limits<float>::infinity(), ObjectHandle ignore = {}) {
        return castRay(scene.world(), from, {0, -5, 0}, reach, ignore).value_or(RayHit());
    };
    const RayHit hit = down({0, 10, 0});
    EXPECT_EQ(hit.object, scene.handle("ball"));
    EXPECT_NEAR(hit.distance, 6.5, 1e-3);
    EXPECT_LT(glm::distance(hit.point, Vec3(0, 3.5, 0)), 1e-3);
    EXPECT_LT(glm::distance(hit.normal, Vec3(0, 1, 0)), 1e-2);

    EXPECT_FALSE(down({0, 10, 0}, 6).object);
    EXPECT_EQ(down({0, 3, 0}).object, scene.handle("floor"));
    EXPECT_EQ(down({0, 10, 0}, 99, scene.handle("ball")).object, scene.handle("floor"));
    scene.object("ball").setPosition({4, 3, 0});
    const RayHit ground = down({0.3, 10, 7});
    EXPECT_NEAR(ground.distance, 10, 1e-3);
    EXPECT_LT(glm::distance(ground.normal, Vec3(0, 1, 0)), 1e-3);
    EXPECT_EQ(down({4, 10, 0}).object, scene.handle("ball"));
}

TEST(Rays, MeetEveryShapeFromOutsideOnly) {
    for (const std::string shape : {"box", "sphere", "capsule", "cylinder", "cone", "mesh"}) {
        PhysicsScene scene(
            R"({"id": "it", "position": [1, 2, 3], "rotation": [0, 0, 90], "scale": [4, 4, 4], "components": [
            {"type": "Collider", "file": "yard.glb", "part": 0, "shape": ")" +
            shape + "\"}]}");
        const auto hit = castRay(scene.world(), {1000, 2, 3}, {-1, 0, 0}, 1e9);
        ASSERT_TRUE(hit) << shape;
        EXPECT_NEAR(hit.value_or(RayHit()).point.x, shape == "mesh" ? 1 : 3, 0.005) << shape;
        EXPECT_NEAR(hit.value_or(RayHit()).normal.x, 1, 1e-3) << shape;
        EXPECT_FALSE(castRay(scene.world(), {0.9, 2, 3}, {-1, 0, 0}, 1e9)) << shape;
        EXPECT_FALSE(castRay(scene.world(), {9, 2, 3}, {1, 0, 0}, 1e9)) << shape;
    }
}

} // namespace
} // namespace fw::test
