#include "tests/core/physics/ground_model.h"
#include "tests/core/physics/physics_scene.h"

#include <glm/glm.hpp>

namespace fw::test {
namespace {

const std::string noGravity = R"("gravity": [0, 0, 0])";
const std::string thinWall = R"({"type": "Collider", "size": [0.02, 400, 400]})";
const std::string pellet = R"({"type": "Collider", "size": [0.2, 0.2, 0.2]})";

std::string objectAt(const std::string& id, double x, const std::string& components) {
    return R"({"id": ")" + id + R"(", "position": [)" + std::to_string(x) + R"(, 0, 0], "components": [)" + components +
           "]},";
}

std::string flyingAt(double speed, const std::string& more = {}) {
    return R"(, {"type": "RigidBody", "velocity": [)" + std::to_string(speed) + ", 0, 0], " + more + "}";
}

TEST(FastBodies, OfAnyShapeStopAtWallsOfAnyKind) {
    TempFolder wallFolder;
    std::vector<Vec3> sheet;
    addQuad(sheet, {0, -200, -200}, {0, 400, 0}, {0, 0, 400});
    TempFolder hullFolder;
    const std::vector<std::string> shapes{
        R"({"type": "Collider", "size": [0.2, 0.2, 0.2], "offset": [0, -0.1, 0]},
           {"type": "Collider", "size": [0.2, 0.2, 0.2], "offset": [0, 0.1, 0]})",
        R"({"type": "Collider", "shape": "sphere", "size": [0.1, 0.1, 0.1], "offset": [0.2, -0.5, 0]},
           {"type": "Collider", "shape": "cone", "size": [0.1, 0.1, 0.1], "offset": [0, 0.5, 0]})",
        R"({"type": "Collider", "size": [0.1, 0.1, 0.1], "offset": [0, 0.3, 0]})",
        R"({"type": "Collider", "size": [1, 0.05, 0.05]})",
        R"({"type": "Collider", "shape": "cylinder", "size": [0.3, 0.02, 0.3]})",
        meshCollider(hullFolder, {{0, 0, 0}, {0.2, 0, 0}, {0, 0.2, 0}, {0, 0, 0}, {0, 0.2, 0}, {0, 0, 0.2}})};
    const std::string mesh = meshCollider(wallFolder, sheet);
    const std::string kinematic = R"("kinematic": true)";
    for (const std::string& wall : {thinWall, mesh, thinWall + flyingAt(0, kinematic), mesh + flyingAt(-8, kinematic),
                                    thinWall + flyingAt(8, kinematic)}) {
        for (const std::string& shape : shapes) {
            for (const double speed : {30, 77, 400}) {
                for (const std::string spin : {"", R"("angularVelocity": [100, 900, 400])"}) {
                    const std::string objects =
                        objectAt("wall", 5.1, wall) + objectAt("it", 0, shape + flyingAt(speed, spin));
                    PhysicsScene scene(objects, noGravity);
                    scene.run(25);
                    // A wall that recedes is followed to where it will be in the next step.
                    EXPECT_LT(scene.position("it").x, scene.position("wall").x + 0.2) << objects;
                    EXPECT_LT(scene.body("it").velocity.x, 8.5) << objects;
                }
            }
        }
    }
}

TEST(FastBodies, ThinOnesTumbleToRestInGoodTime) {
    TempFolder folder;
    const std::string mesh = R"({"id": "floor", "components": [)" + meshCollider(folder, pavement(1)) + "]},";
    for (const std::string& floor : {physicsFloor, mesh}) {
        for (const std::string shape : {R"("size": [1, 0.02, 1])", R"("size": [2, 0, 1])", R"("size": [2, 0.03, 0.03])",
                                        R"("shape": "cylinder", "size": [0.5, 0.02, 0.5])",
                                        R"("shape": "mesh", "file": "yard.glb", "part": 0)"}) {
            for (const std::string tilt : {"[0, 0, 20]", "[35, 10, 50]", "[5, 70, 3]"}) {
                // Nothing else resists rolling, so a disc would go on wobbling on its rim.
                const std::string body = shape.find("cylinder") == std::string::npos ? "" : R"("angularDamping": 0.9)";
                PhysicsScene scene(floor +
                                   physicsBody("it", R"("position": [4, 4, 0], "rotation": )" + tilt, body, shape));
                scene.run(150);
                EXPECT_NEAR(scene.position("it").y, 0, 0.03) << (floor == mesh) << shape << tilt;
            }
        }
    }
}

TEST(FastBodies, AreStoppedByAPostThatOnlyTheirSideMeets) {
    PhysicsScene scene(
        R"({"id": "post", "position": [5.1, 0, 0.8], "components": [
                              {"type": "Collider", "size": [0.05, 9, 0.05]}]},)" +
            objectAt("plank", 0,
                     R"({"type": "Collider", "size": [0.1, 0.1, 2]})" + flyingAt(70, R"("turnAxes": [0, 0, 0])")),
        noGravity);
    scene.run(20);
    EXPECT_NEAR(scene.position("plank").x, 5.025, 0.05);
}

TEST(FastBodies, MeetHeadOnButDoNotBrakeEachOtherInARow) {
    const std::string bouncy = R"("bounce": 1, "turnAxes": [0, 0, 0])";
    PhysicsScene headOn(
        objectAt("a", 0, pellet + flyingAt(60, bouncy)) + objectAt("b", 7, pellet + flyingAt(-60, bouncy)), noGravity);
    headOn.run(10);
    EXPECT_NEAR(headOn.body("a").velocity.x, -60, 0.1);

    PhysicsScene row(objectAt("a", 0, pellet + flyingAt(60)) + objectAt("b", 0.5, pellet + flyingAt(60)), noGravity);
    row.run(10);
    EXPECT_NEAR(row.position("a").x, 12, 1e-3);
}

TEST(FastBodies, AKinematicBatHitsABallAtRest) {
    PhysicsScene scene(objectAt("bat", -3.3, thinWall + flyingAt(40, R"("kinematic": true)")) +
                           objectAt("ball", 0, pellet + flyingAt(0)),
                       noGravity);
    scene.run(20);
    EXPECT_GT(scene.position("ball").x, scene.position("bat").x);
}

TEST(FastBodies, SlideAlongAFloorAtFullSpeed) {
    PhysicsScene scene(physicsFloor +
                       physicsBody("box", R"("position": [-15, 0.5, 0])", R"("velocity": [75, 0, 0], "friction": 0)"));
    scene.run(20);
    EXPECT_NEAR(scene.position("box").x, 15, 0.01);
}

TEST(FastBodies, AreNoticedOnceByAThinTriggerAndAsTriggers) {
    const std::string gate = R"({"type": "Collider", "size": [0.02, 9, 9], "trigger": true})";
    const std::string ghost = R"({"type": "Collider", "size": [0.1, 0.1, 0.1], "trigger": true})";
    const std::string kinematic = R"("kinematic": true)";
    for (const auto& [target, bullet] :
         {std::pair(gate, pellet + flyingAt(100)), std::pair(gate, pellet + flyingAt(100, kinematic)),
          std::pair(thinWall, ghost + flyingAt(100)), std::pair(thinWall, ghost + flyingAt(100, kinematic))}) {
        for (const double x : {1.0, 4.0, 5.3}) {
            PhysicsScene scene(
                objectAt("target", x, target + R"(, {"type": "Toucher"})") + objectAt("bullet", 0, bullet), noGravity);
            scene.world().runThrough(10);
            EXPECT_THAT(scene.touches, testing::ElementsAre("target>bullet")) << bullet << x;
            EXPECT_NEAR(scene.position("bullet").x, 20, 1e-3);
        }
    }
}

TEST(FastBodies, AreNotNoticedByATriggerBehindTheWallThatStopsThem) {
    PhysicsScene scene(objectAt("wall", 4.5, thinWall) + objectAt("bullet", 0, pellet + flyingAt(100)) +
                           objectAt("gate", 5.2, R"({"type": "Collider", "trigger": true}, {"type": "Toucher"})"),
                       noGravity);
    scene.world().runThrough(10);
    EXPECT_THAT(scene.touches, testing::IsEmpty());
}

TEST(FastBodies, TurnAsFastAsTheirAngularVelocitySays) {
    PhysicsScene scene(physicsBody("top", "", R"("angularVelocity": [0, 4000, 0], "angularDamping": 0)"), noGravity);
    scene.run(2);
    EXPECT_NEAR(scene.object("top").rotation().y, 160, 0.01);
}

TEST(Bounces, GiveBackTheirShareWhereverTheStepEnds) {
    for (int start = 0; start < 8; ++start) {
        PhysicsScene scene(
            objectAt("wall", 1 + start * 0.005, R"({"type": "Collider"})") +
                objectAt("ball", -0.2, R"({"type": "Collider", "shape": "sphere"})" + flyingAt(2, R"("bounce": 0.5)")),
            noGravity);
        scene.run(20);
        EXPECT_NEAR(scene.body("ball").velocity.x, -1, 0.01) << start;
    }
}

} // namespace
} // namespace fw::test
