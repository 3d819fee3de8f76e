#include "tests/core/physics/ground_model.h"
#include "tests/core/physics/physics_scene.h"

namespace fw::test {
namespace {

const std::string thinCoin = R"("shape": "cylinder", "size": [0.025, 0.002, 0.025])";
const std::string thinPlate = R"("shape": "cylinder", "size": [0.3, 0.01, 0.3])";
const std::string thinRod = R"("shape": "capsule", "size": [0.02, 0.3, 0.02])";

void expectThinBodiesToLieOn(const std::string& floor) {
    constexpr int count = 12;
    for (const std::string& shape :
         std::vector<std::string>{thinCoin, thinPlate, thinRod, R"("shape": "cylinder", "size": [0.01, 0.2, 0.01])",
                                  R"("shape": "cone", "size": [0.3, 0.02, 0.3])", R"("size": [0.1, 0.002, 0.06])",
                                  R"("shape": "mesh", "file": "yard.glb", "part": 0, "size": [0.02, 0.2, 0.02])"}) {
        std::string objects = R"({"id": "floor", "components": [)" + floor + "]},";
        for (int index = 1; index <= count; ++index) {
            const auto times = [index](double factor) { return std::to_string(index * factor); };
            objects += physicsBody(std::to_string(index),
                                   R"("position": [)" + times(2) + ", " + times(0.3) + R"(, -3], "rotation": [)" +
                                       times(47) + ", " + times(71) + ", " + times(113) + "]",
                                   {}, shape);
        }
        PhysicsScene scene(objects);
        scene.run(150);
        for (int index = 1; index <= count; ++index) {
            EXPECT_GT(scene.position(std::to_string(index)).y, -0.001) << index << shape;
        }
    }
}

TEST(ThinBodies, StayOnAFlatBox) {
    expectThinBodiesToLieOn(R"({"type": "Collider", "size": [80, 0, 80]})");
}

TEST(ThinBodies, DoNotSinkIntoAThickBox) {
    expectThinBodiesToLieOn(R"({"type": "Collider", "size": [80, 1, 80], "offset": [0, -0.5, 0]})");
}

TEST(ThinBodies, StayOnAWideDisc) {
    expectThinBodiesToLieOn(
        R"({"type": "Collider", "shape": "cylinder", "size": [1000, 0.02, 1000], "offset": [0, -0.01, 0]})");
}

TEST(ThinBodies, StayOnAMesh) {
    TempFolder folder;
    std::vector<Vec3> corners;
    addQuad(corners, {-40, 0, -40}, {80, 0, 0}, {0, 0, 80});
    expectThinBodiesToLieOn(meshCollider(folder, corners));
}

TEST(ThinBodies, ARollingRodGainsNoSpeed) {
    PhysicsScene scene(physicsFloor + physicsBody("rod", R"("position": [0, 0.01, 0], "rotation": [0, 0, 90])",
                                                  R"("velocity": [0, 0, 0.3])", thinRod));
    scene.run(200);
    EXPECT_THAT(scene.body("rod").velocity.z, testing::AllOf(testing::Gt(0.1), testing::Lt(0.3)));
    EXPECT_NEAR(scene.position("rod").y, 0.01, 0.001);
    EXPECT_THAT(scene.touches, testing::ElementsAre("rod>floor"));
}

TEST(ThinBodies, APlateFallsOffAnEdgeOnlyIfItsCentreIsBeyond) {
    PhysicsScene scene(physicsFloor + physicsBody("on", R"("position": [19.95, 0.01, 0])", {}, thinPlate) +
                       physicsBody("off", R"("position": [20.05, 0.01, 2])", {}, thinPlate));
    scene.run(150);
    EXPECT_LT(glm::distance(scene.position("on"), Vec3(19.95, 0.005, 0)), 0.01);
    EXPECT_LT(scene.position("off").y, -2);
}

TEST(ThinBodies, PlatesStack) {
    std::string objects = physicsFloor;
    for (int index = 0; index < 4; ++index) {
        objects += physicsBody(std::to_string(index),
                               R"("position": [0, )" + std::to_string(0.006 + index * 0.012) + ", 0]", {}, thinPlate);
    }
    PhysicsScene scene(objects);
    scene.run(150);
    EXPECT_LT(glm::distance(scene.position("3"), Vec3(0, 0.035, 0)), 0.01);
}

} // namespace
} // namespace fw::test
