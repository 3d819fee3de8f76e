#include "core/components/mesh.h"
#include "core/physics/collider.h"
#include "core/world/world_services.h"
#include "tests/core/physics/physics_scene.h"

#include <glm/glm.hpp>

#include <random>

namespace fw::test {
namespace {

/// The id of what lies under that point, or nothing.
std::string idUnder(PhysicsScene& scene, float x, float z = 0, ObjectHandle ignore = {}) {
    const auto hit = castRay(scene.world(), {x, 50, z}, {0, -1, 0}, 100, ignore);
    return hit ? scene.world().idOf(hit->object) : "";
}

TEST(Rays, SeeEachKindOfChangeAtOnce) {
    PhysicsScene scene(R"({"id": "room"}, {"id": "cart", "components": [{"type": "RigidBody", "kinematic": true}]},
        {"id": "box", "parent": "room", "position": [5, 0, 0], "components": [
            {"type": "Collider", "shape": "mesh"}, {"type": "Mesh"}]})");
    World& world = scene.world();
    const ObjectHandle box = scene.handle("box");
    EXPECT_EQ(idUnder(scene, 5), "box");
    scene.object("room").rotateY(180);
    EXPECT_EQ(idUnder(scene, 5), "");
    EXPECT_EQ(idUnder(scene, -5), "box");
    scene.object("box").setScale(Vec3(3));
    EXPECT_EQ(idUnder(scene, -6), "box");
    scene.object("box").find<Mesh>()->size = Vec3(2);
    EXPECT_EQ(idUnder(scene, -7.5), "box");
    ASSERT_TRUE(world.setProperty({box, 0}, "trigger", true));
    EXPECT_EQ(idUnder(scene, -5), "");
    scene.object("box").find<Collider>()->trigger = false;
    EXPECT_EQ(idUnder(scene, -5, 0, scene.handle("cart")), "box");

    world.setParent(box, scene.handle("cart"));
    EXPECT_EQ(idUnder(scene, -5, 0, scene.handle("cart")), "");
    scene.object("cart").setPosition({25, 0, 0});
    EXPECT_EQ(idUnder(scene, 20), "box");
    world.removeComponent({scene.handle("cart"), 0});
    EXPECT_EQ(idUnder(scene, 20, 0, scene.handle("cart")), "box");
    for (const bool enabled : {false, true}) {
        world.setEnabled(scene.handle("cart"), enabled);
        scene.run(1);
        EXPECT_EQ(idUnder(scene, 20), enabled ? "box" : "");
    }
    world.removeComponent({box, 0});
    EXPECT_EQ(idUnder(scene, 20), "");
}

TEST(Rays, AgreeWithASearchOfEverythingAsObjectsComeMoveAndGo) {
    Scene scene;
    SceneObject& ball = scene.prefabs.emplace_back().objects.emplace_back();
    ball.id = scene.prefabs.back().name = "Ball";
    ball.components = {{"Collider", {}, {{"shape", std::string("sphere")}}}};
    const Registry registry = Registry::withBuiltIns();
    const auto world = std::move(*World::create(scene, registry));
    world->stepFrame();
    std::mt19937 random(1);
    const auto somewhere = [&] { return Vec3{random() % 2000, random() % 2000, random() % 2000} / 200.0F; };
    std::vector<ObjectHandle> balls;
    int hits = 0;
    for (int round = 0; round < 1500; ++round) {
        const ObjectHandle one = balls.empty() ? ObjectHandle() : balls[random() % balls.size()];
        const ObjectHandle other = balls.empty() ? ObjectHandle() : balls[random() % balls.size()];
        if (const auto choice = random() % 20; choice < 7) {
            SpawnOptions options;
            options.position = somewhere();
            balls.push_back(world->spawn("Ball", options));
        } else if (choice > 16 || world->find(one) == nullptr) {
            world->stepFrame();
        } else if (choice < 14) {
            world->find(one)->setWorldPosition(somewhere());
        } else if (choice == 14) {
            world->remove(one, true);
        } else if (choice == 15) {
            world->setEnabled(one, !world->isEnabled(one));
        } else {
            world->setParent(one, other);
        }
        const Vec3 origin = somewhere() - Vec3(1000, 0, 0);
        float nearest = HUGE_VALF;
        for (const ObjectHandle handle : balls) {
            if (const Object* object = world->find(handle); object != nullptr && object->isEnabled()) {
                const Vec3 to = object->worldPosition() - origin;
                const float halfChordSquared = 0.25F - to.y * to.y - to.z * to.z;
                nearest = halfChordSquared > 0 ? std::min(nearest, to.x - std::sqrt(halfChordSquared)) : nearest;
            }
        }
        const auto hit = castRay(*world, origin, {1, 0, 0}, HUGE_VALF);
        ASSERT_EQ(hit.has_value(), std::isfinite(nearest)) << round;
        if (hit) {
            ASSERT_NEAR(hit->distance, nearest, 0.01) << round;
            ++hits;
        }
    }
    EXPECT_GT(hits, 500);
}

TEST(Rays, LookAgainOnlyAtWhatHasChanged) {
    std::string walls = R"({"id": "spinner", "components": [{"type": "Spin"}]},)";
    for (int index = 0; index < 50; ++index) {
        walls += R"({"id": ")" + std::to_string(index) + R"(", "components": [{"type": "Collider"}]},)";
    }
    PhysicsScene scene(walls);
    EXPECT_EQ(idUnder(scene, 0), "49");
    scene.run(3);
    scene.object("7").setPosition({1, 0, 0});
    scene.object("7").setPosition({2, 0, 0});
    EXPECT_THAT(WorldServices::of(scene.world()).takeChanges(), testing::ElementsAre(scene.handle("7")));
}

TEST(Rays, DoNotChangeTheRun) {
    const std::string objects = physicsFloor + physicsBody("box", R"("position": [0, 2, 0], "rotation": [20, 0, 30])");
    PhysicsScene plain(objects);
    PhysicsScene probed(objects);
    for (int frame = 0; frame < 100; ++frame) {
        probed.object("floor").setScale(Vec3(2));
        EXPECT_EQ(idUnder(probed, 30), "floor");
        probed.object("floor").setScale(Vec3(1));
        plain.run(1);
        probed.run(1);
    }
    EXPECT_EQ(probed.object("box").transform(), plain.object("box").transform());
}

TEST(Forces, AnImpulseAtAPointActsOnTheBodyAsItNowStands) {
    PhysicsScene scene(physicsBody("bar", "") + physicsBody("rider", R"("parent": "bar", "position": [0, 9, 0])") +
                           R"({"id": "end", "parent": "bar", "components": [{"type": "Collider"}]})",
                       R"("gravity": [0, 0, 0])");
    scene.run(1);
    scene.object("end").setPosition({1, 0, 0});
    scene.object("bar").setTransform({{10, 0, 0}, {0, 0, 90}, Vec3(1)});
    applyImpulse(scene.world(), scene.handle("bar"), {0, 0, 1}, Vec3(10, 1.5, 0));
    const double inertia = (2 * 2 + 1) / 12.0;
    EXPECT_LT(glm::distance(scene.body("bar").angularVelocity, Vec3(glm::degrees(1 / inertia), 0, 0)), 0.01);
}

} // namespace
} // namespace fw::test
