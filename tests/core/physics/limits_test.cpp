#include "tests/core/physics/physics_scene.h"

namespace fw::test {
namespace {

auto limitWarning(const std::string& bound) {
    return testing::AllOf(testing::StartsWith(R"(physics-limit"it")"), testing::HasSubstr(bound));
}

TEST(PhysicsLimits, EachIsNamedOnceWithItsObject) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {physicsBody("it", "", "", R"("size": [2e5, 1, 1])"), "100 km along"},
        {physicsBody("it", R"("scale": [1e-4, 1e-4, 1e-4])"), "1 mm"},
        {physicsBody("it", "", "", R"("size": [1, 5e-4, 1])"), "1 mm"},
        {physicsBody("it", "", "", R"("shape": "mesh", "file": "yard.glb", "part": 0, "size": [1e6, 1, 1])"),
         "100 km along"},
        {physicsBody("it", R"("position": [0, -2e8, 0])"), "100,000 km"},
        {physicsBody("it", R"("position": [2e8, 0, 0])", R"("kinematic": true)"), "100,000 km"},
        {physicsBody("it", "", "", R"("offset": [2e8, 0, 0])"), "100,000 km"},
        {physicsBody("it", "", R"("velocity": [2e5, 0, 0])"), "100 km/s along"},
        {physicsBody("it", "", R"("kinematic": true, "velocity": [2e5, 0, 0])"), "100 km/s along"},
        {physicsBody("it", "", R"("kinematic": true, "angularVelocity": [2e5, 0, 0])"), "100,000°/s"},
        {physicsBody("it", "", R"("angularVelocity": [1e7, 0, 0])"), "100,000 rad/s"},
        {physicsBody("it", "", R"("gravityScale": 1e5)"), "100 km/s²"},
        {physicsBody("it", "", R"("mass": 1e-7)"), "1 mg"},
        {physicsBody("it", "", R"("mass": 1e13)"), "1e12 kg"},
    };
    for (const auto& [object, bound] : cases) {
        PhysicsScene scene(object);
        scene.run(5);
        EXPECT_THAT(scene.warnings, testing::ElementsAre(limitWarning(bound))) << object;
    }
}

TEST(PhysicsLimits, HoldForPushes) {
    PhysicsScene scene(physicsBody("it", "", R"("turnAxes": [0, 0, 0])"), R"("gravity": [0, 0, 0])");
    for (int frame = 0; frame < 3; ++frame) {
        applyImpulse(scene.world(), scene.handle("it"), {1e6, 0, 0});
        applyForce(scene.world(), scene.handle("it"), {0, 1e6, 0});
        applyTorque(scene.world(), scene.handle("it"), {0, 1e6, 0});
        scene.run(1);
    }
    EXPECT_THAT(scene.warnings,
                testing::ElementsAre(limitWarning("100 km/s along"), limitWarning("100 km/s²"), limitWarning("N·m")));
}

TEST(PhysicsLimits, HoldForRaysWithoutAnyBody) {
    PhysicsScene scene(R"({"id": "it", "components": [{"type": "Collider", "size": [1e6, 1, 1e6]}]})");
    EXPECT_FALSE(castRay(scene.world(), {2e5, 5, 0}, {0, -1, 0}, 10));
    EXPECT_THAT(scene.warnings, testing::ElementsAre(limitWarning("100 km along")));
}

TEST(PhysicsLimits, NeedNoWordForAFlatColliderOrAValueAtTheBound) {
    PhysicsScene scene(
        R"({"id": "floor", "components": [{"type": "Collider", "size": [1e5, 0, 9]}]},)" +
        physicsBody("grain", R"("position": [0, 9, 0], "scale": [1e-3, 1e-3, 1e-3])", R"("mass": 1e-6)") +
        physicsBody("wall", R"("position": [9, 9, 0])", R"("kinematic": true, "mass": 1e30)"));
    scene.run(5);
    EXPECT_THAT(scene.warnings, testing::IsEmpty());
}

} // namespace
} // namespace fw::test
