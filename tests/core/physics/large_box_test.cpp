#include "tests/core/physics/physics_scene.h"

namespace fw::test {
namespace {

std::string staticBox(const std::string& size, const std::string& object = {}) {
    return R"({"id": "large", "components": [{"type": "Collider", "size": )" + size + "}], " + object + "},";
}

/// A body of those colliders, which may be several.
std::string bodyOf(const std::string& colliders, int index, Vec3 position, const std::string& body = {}) {
    const auto list = [](Vec3 vector) {
        return "[" + std::to_string(vector.x) + ", " + std::to_string(vector.y) + ", " + std::to_string(vector.z) + "]";
    };
    return physicsBody(std::to_string(index),
                       R"("position": )" + list(position) + R"(, "rotation": )" +
                           list(Vec3(47, 71, 113) * static_cast<float>(index)),
                       body, colliders);
}

const std::string smallBall = R"("shape": "sphere", "size": [0.2, 0.2, 0.2])";
const std::vector<std::string> smallShapes{
    smallBall,
    R"("shape": "capsule", "size": [0.1, 0.2, 0.1])",
    R"("shape": "cylinder", "size": [0.2, 0.2, 0.2])",
    R"("shape": "cone", "size": [0.2, 0.2, 0.2])",
    R"("shape": "mesh", "file": "yard.glb", "part": 0, "size": [0.1, 1, 0.1])",
    R"("shape": "capsule", "size": [0.1, 0.2, 0.1]}, {"type": "Collider", "offset": [0.1, 0, 0], )" + smallBall,
};

constexpr int gridCount = 36;

/// From -1 to 1 along both axes.
Vec2 gridPoint(int index) {
    const int row = index / 6;
    return Vec2(index % 6, row) / 2.5F - 1.0F;
}

TEST(LargeBoxes, AThinFloorHoldsSmallBodiesAllOver) {
    for (const std::string& shape : smallShapes) {
        std::string objects = staticBox("[4000, 0.1, 4000]", R"("position": [0, -0.05, 0])");
        for (int index = 0; index < gridCount; ++index) {
            objects += bodyOf(shape, index, {gridPoint(index).x * 1700, 2, gridPoint(index).y * 1500});
        }
        PhysicsScene scene(objects);
        scene.run(150);
        for (int index = 0; index < gridCount; ++index) {
            EXPECT_NEAR(scene.position(std::to_string(index)).y, 0.1, 0.12) << index << shape;
        }
    }
}

TEST(LargeBoxes, AThinWallStopsSmallBodiesThatSpin) {
    for (const std::string& shape : smallShapes) {
        // The bodies come first here, and the floor above, so that each is the first of a pair.
        std::string objects;
        for (int index = 0; index < gridCount; ++index) {
            objects += bodyOf(shape, index, {-1, gridPoint(index).x * 900, gridPoint(index).y * 800},
                              R"("velocity": [5, 0, 0], "angularVelocity": [-380, -315, 288])");
        }
        PhysicsScene scene(objects + staticBox("[0.02, 2000, 2000]"), R"("gravity": [0, 0, 0])");
        scene.run(100);
        for (int index = 0; index < gridCount; ++index) {
            EXPECT_LT(scene.position(std::to_string(index)).x, 0.01) << index << shape;
        }
    }
}

TEST(LargeBoxes, ABallRestsWhereItLandsAndReportsTheFloor) {
    PhysicsScene scene(staticBox("[1000, 0.1, 1000]", R"("rotation": [0, 30, 0])") +
                       bodyOf(smallBall, 0, {-375, 3, 188}));
    scene.run(250);
    EXPECT_LT(glm::distance(scene.position("0"), Vec3(-375, 0.15, 188)), 0.01);
    EXPECT_THAT(scene.touches, testing::ElementsAre("0>large"));
}

TEST(LargeBoxes, ABallRollsOffTheRealEdgeOnly) {
    PhysicsScene scene(staticBox("[1000, 0.1, 1000]") +
                       bodyOf(smallBall, 0, {490, 0.15, 0}, R"("velocity": [8, 0, 0])"));
    for (int frame = 0; frame < 200 && scene.position("0").x < 499.9F; ++frame) {
        ASSERT_NEAR(scene.position("0").y, 0.15, 0.005) << frame;
        scene.run(1);
    }
    scene.run(50);
    EXPECT_LT(scene.position("0").y, -1);
}

TEST(LargeBoxes, ABuriedBallLeavesByTheNearestFace) {
    PhysicsScene scene(staticBox("[1000, 100, 1000]", R"("position": [0, -50, 0])") +
                       bodyOf(smallBall, 0, {300, -5, 200}));
    scene.run(200);
    EXPECT_LT(glm::distance(scene.position("0"), Vec3(300, 0.1, 200)), 0.1);
}

} // namespace
} // namespace fw::test
