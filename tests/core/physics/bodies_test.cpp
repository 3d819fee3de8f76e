#include "tests/core/physics/physics_scene.h"

#include <glm/glm.hpp>

namespace fw::test {
namespace {

const std::string weightless = R"("gravity": [0, 0, 0])";

TEST(RigidBodies, ABoxComesToRestOnAFloor) {
    PhysicsScene scene(physicsFloor + physicsBody("box", R"("position": [0, 3, 0])"));
    scene.run(250);
    EXPECT_NEAR(scene.position("box").y, 0.5, 0.01);
    EXPECT_EQ(scene.body("box").velocity, Vec3(0));
}

TEST(RigidBodies, ABoxFallsThroughADisabledFloor) {
    PhysicsScene scene(R"({"id": "off", "enabled": false},
        {"id": "floor", "parent": "off", "components": [{"type": "Collider", "size": [40, 1, 40]}]},)" +
                       physicsBody("box", R"("position": [0, 3, 0])"));
    EXPECT_FALSE(castRay(scene.world(), {5, 5, 0}, {0, -1, 0}, 100));
    scene.run(50);
    EXPECT_NEAR(scene.body("box").velocity.y, -9.81, 1e-3);
    EXPECT_NEAR(scene.position("box").y, 3 - 9.81 / 2, 0.11);
}

TEST(RigidBodies, ASleepingBoxFallsWhenItsFloorGoes) {
    const std::vector<std::function<void(PhysicsScene&)>> ways{
        [](PhysicsScene& scene) { scene.world().setEnabled(scene.handle("floor"), false); },
        [](PhysicsScene& scene) { scene.world().remove(scene.handle("floor")); },
        [](PhysicsScene& scene) {
            scene.world().removeComponent({scene.handle("floor"), 0});
        },
        [](PhysicsScene& scene) {
            scene.object("floor").setPosition({100, 0, 0});
        }};
    for (const auto& takeAway : ways) {
        PhysicsScene scene(physicsFloor + physicsBody("box", R"("position": [0, 0.5, 0])"));
        scene.run(200);
        takeAway(scene);
        scene.run(50);
        EXPECT_LT(scene.position("box").y, -4);
    }
}

TEST(RigidBodies, ADisabledBodyWaitsAndKeepsItsVelocity) {
    PhysicsScene scene(physicsBody("box", R"("enabled": false)", R"("velocity": [2, 0, 0])"), weightless);
    scene.run(10);
    EXPECT_EQ(scene.position("box"), Vec3(0));
    scene.world().setEnabled(scene.handle("box"), true);
    scene.run(50);
    EXPECT_NEAR(scene.position("box").x, 2, 1e-4);
}

TEST(RigidBodies, EachShapeRestsAtHalfItsScaledHeight) {
    for (const std::string shape : {"box", "sphere", "capsule", "cylinder", "cone"}) {
        PhysicsScene scene(physicsFloor + physicsBody("it", R"("position": [0, 2, 0], "scale": [2, -3, 2])",
                                                      R"("turnAxes": [0, 0, 0])", R"("shape": ")" + shape + "\""));
        scene.run(100);
        EXPECT_NEAR(scene.position("it").y, 1.5, 0.02) << shape;
        EXPECT_EQ(scene.object("it").scale(), Vec3(2, -3, 2)) << shape;
    }
}

TEST(RigidBodies, AModelServesAsGroundAndAsAHull) {
    const std::string slab = R"("shape": "mesh", "file": "yard.glb", "part": 0)";
    PhysicsScene scene(R"({"id": "ground", "position": [0, 1, 0], "scale": [-5, 1, 5], "components": [
        {"type": "Mesh", "file": "yard.gltf", "part": 0}, {"type": "Collider", "shape": "mesh"}]},)" +
                       physicsFloor + physicsBody("on", R"("position": [4, 2, 0])") +
                       physicsBody("beside", R"("position": [6, 2, 0])") +
                       physicsBody("hull", R"("position": [12, 2, 0], "rotation": [0, 0, 20])", "", slab));
    scene.run(150);
    EXPECT_NEAR(scene.position("on").y, 1.5, 0.02);
    EXPECT_NEAR(scene.position("beside").y, 0.5, 0.02);
    EXPECT_NEAR(scene.position("hull").y, 0, 0.02);
    EXPECT_THAT(scene.warnings, testing::IsEmpty());
}

TEST(RigidBodies, AMissingModelIsABoxAndOneWarning) {
    PhysicsScene scene(physicsFloor +
                       physicsBody("it", R"("position": [0, 1, 0])", "", R"("shape": "mesh", "file": "gone.glb")"));
    scene.run(50);
    EXPECT_NEAR(scene.position("it").y, 0.5, 0.02);
    EXPECT_THAT(scene.warnings, testing::ElementsAre(testing::ContainsRegex("^collider-model.*gone.glb")));
}

TEST(RigidBodies, ANestedBodyMovesAsATopLevelOneDoes) {
    const std::string motion = R"("velocity": [1, 0, 0], "angularVelocity": [20, 50, 70])";
    PhysicsScene scene(R"({"id": "room", "position": [50, 0, 0], "rotation": [10, 90, 0], "scale": [2, -2, 2]},)" +
                       physicsBody("nested", R"("parent": "room")", motion) + physicsBody("free", "", motion));
    const glm::mat3 before(scene.object("nested").worldMatrix());
    scene.run(40);
    EXPECT_LT(glm::distance(scene.position("nested"), scene.position("free") + Vec3(50, 0, 0)), 1e-3);
    const glm::mat3 expected = glm::mat3(scene.object("free").worldMatrix()) * before;
    for (int axis = 0; axis < 3; ++axis) {
        EXPECT_LT(glm::distance(Vec3(scene.object("nested").worldMatrix()[axis]), expected[axis]), 1e-3);
    }
}

TEST(RigidBodies, ABodyUnderABodyMovesOnItsOwn) {
    PhysicsScene scene(physicsFloor + physicsBody("parent", R"("position": [0, 40, 0])") +
                       physicsBody("child", R"("parent": "parent", "position": [3, -39.5, 0])"));
    scene.run(130);
    EXPECT_LT(scene.position("parent").y, 10);
    EXPECT_LT(glm::distance(scene.position("child"), Vec3(3, 0.5, 0)), 0.01);
}

TEST(RigidBodies, ChildCollidersCarryTheirBodyAndGetTheCalls) {
    const auto leg = [](const std::string& id, const std::string& x) {
        return R"({"id": ")" + id + R"(", "parent": "table", "position": [)" + x +
               R"(, -1, 0], "components": [{"type": "Collider"}, {"type": "Toucher"}]},)";
    };
    PhysicsScene scene(physicsFloor + physicsBody("table", R"("position": [0, 2, 0])") + leg("left", "-2") +
                       leg("right", "2"));
    scene.run(100);
    EXPECT_NEAR(scene.position("table").y, 1.5, 0.01);
    EXPECT_THAT(scene.touches, testing::ElementsAre("left>floor", "right>floor"));

    scene.world().remove(scene.handle("left"));
    scene.world().setEnabled(scene.handle("right"), false);
    scene.run(100);
    EXPECT_NEAR(scene.position("table").y, 0.5, 0.01);
}

TEST(RigidBodies, AKinematicBodyIgnoresGravityAndCarriesItsLoad) {
    PhysicsScene scene(physicsBody("lift", "", R"("kinematic": true, "velocity": [1, 0, 0])", R"("size": [9, 1, 9])") +
                       physicsBody("load", R"("position": [0, 1, 0])"));
    scene.run(100);
    EXPECT_LT(glm::distance(scene.position("lift"), Vec3(2, 0, 0)), 1e-4);
    EXPECT_NEAR(scene.body("load").velocity.x, 1, 0.01);
    EXPECT_NEAR(scene.position("load").y, 1, 0.01);
}

TEST(RigidBodies, ALoadRidesAlikeAsTheChildOfItsLift) {
    const std::string lift =
        physicsBody("lift", "", R"("kinematic": true, "velocity": [1, 0, 0], "angularVelocity": [0, 20, 0])",
                    R"("size": [9, 1, 9])");
    PhysicsScene apart(lift + physicsBody("load", R"("position": [1, 1, 0])"));
    PhysicsScene nested(lift + physicsBody("load", R"("parent": "lift", "position": [1, 1, 0])"));
    apart.run(100);
    nested.run(100);
    EXPECT_GT(apart.position("load").x, 2);
    EXPECT_LT(glm::distance(nested.position("load"), apart.position("load")), 0.01);
}

TEST(RigidBodies, FrictionBrakesByItsCoefficient) {
    PhysicsScene scene(physicsFloor + physicsBody("rough", R"("position": [0, 0.5, 0])", R"("velocity": [4, 0, 0])") +
                       physicsBody("icy", R"("position": [0, 0.5, 5])", R"("velocity": [4, 0, 0], "friction": 0)"));
    scene.run(100);
    EXPECT_NEAR(scene.position("rough").x, 4 * 4 / (2 * 0.5 * 9.81), 0.1);
    EXPECT_NEAR(scene.position("icy").x, 8, 0.01);
}

TEST(RigidBodies, ASmallFastBallBouncesOffAThinPlainWall) {
    PhysicsScene scene(R"({"id": "wall", "components": [{"type": "Collider", "size": [0.05, 9, 9]}]},)" +
                           physicsBody("ball", R"("position": [-3.3, 0, 0])",
                                       R"("velocity": [50, 0, 0], "bounce": 0.8)",
                                       R"("shape": "sphere", "size": [0.2, 0.2, 0.2])"),
                       weightless);
    scene.run(10);
    EXPECT_NEAR(scene.body("ball").velocity.x, -40, 0.1);
}

TEST(RigidBodies, ASlowDriftNeverFallsAsleep) {
    PhysicsScene scene(physicsBody("mote", R"("rotation": [0, 370, 0])", R"("velocity": [0.01, 0, 0])"), weightless);
    scene.run(500);
    EXPECT_NEAR(scene.position("mote").x, 0.1, 1e-4);
    EXPECT_EQ(scene.object("mote").rotation(), Vec3(0, 370, 0));
}

TEST(RigidBodies, ScriptsCanMoveResizeAndLaunchASleepingBody) {
    PhysicsScene scene(physicsFloor + physicsBody("box", R"("position": [0, 0.5, 0])"));
    scene.run(200);
    scene.object("box").setTransform({{7, 3, 0}, Vec3(0), Vec3(4)});
    scene.run(200);
    EXPECT_LT(glm::distance(scene.position("box"), Vec3(7, 2, 0)), 0.02);
    scene.body("box").velocity.y = 10;
    scene.run(25);
    EXPECT_GT(scene.position("box").y, 5);
}

TEST(RigidBodies, ExtremeNumbersLeaveTheRestAlone) {
    PhysicsScene scene(
        physicsFloor + physicsBody("box", R"("position": [0, 1, 0])") +
        physicsBody("fast", R"("position": [0, 9, 0])",
                    R"("velocity": [3e38, 3e38, 0], "angularVelocity": [3e38, 0, 0])") +
        physicsBody("far", R"("position": [3e38, 0, 0], "scale": [1e30, 1e30, 1e30])", R"("mass": 3e38)") +
        physicsBody("flat", R"("position": [9, 1, 0], "scale": [0, 0, 0])", R"("mass": 1e-38, "gravityScale": 3e38)") +
        physicsBody("inner", R"("parent": "flat")"));
    scene.run(60);
    EXPECT_NEAR(scene.position("box").y, 0.5, 0.01);
    EXPECT_THAT(scene.warnings, testing::Contains(testing::StartsWith(R"(physics-limit"far")")));
    EXPECT_THAT(scene.warnings, testing::Each(testing::Not(testing::HasSubstr(R"("box")"))));
}

TEST(RigidBodies, APileRepeatsExactlyWhenSteppedCallByCall) {
    std::string pile = physicsFloor;
    for (int index = 0; index < 20; ++index) {
        const std::string number = std::to_string(index);
        pile += physicsBody(number, R"("position": [0.)" + number + ", " + number + R"(.6, 0], "rotation": [9, 0, 9])");
    }
    PhysicsScene running(pile);
    PhysicsScene stepped(pile);
    for (int frame = 1; frame <= 120; ++frame) {
        running.run(1);
        stepped.touches.clear();
        while (stepped.world().frame() == frame) {
            stepped.world().stepCall();
        }
        ASSERT_EQ(stepped.touches, running.touches) << "frame " << frame;
        ASSERT_EQ(stepped.object("19").transform(), running.object("19").transform()) << "frame " << frame;
    }
    EXPECT_GT(running.touches.size(), 10);
}

} // namespace
} // namespace fw::test
