#include "tests/core/physics/ground_model.h"
#include "tests/core/physics/physics_scene.h"

#include <glm/glm.hpp>

namespace fw::test {
namespace {

class MeshGround : public testing::Test {
protected:
    std::string ground(const std::vector<Vec3>& corners, const std::string& object = {}) {
        return R"({"id": "ground", "components": [)" + meshCollider(folder_, corners) + "], " + object + "},";
    }

private:
    TempFolder folder_;
};

const std::string standing = R"("position": [0, 0.5, 0])";
const std::string sliding = R"("velocity": [5, 0, 1], "friction": 0)";

TEST_F(MeshGround, NoShapeSnagsAtAnyScaleOrWinding) {
    for (const std::string placed :
         {"", R"("scale": [3, 2, -0.7])", R"("rotation": [180, 0, 0], "scale": [9, 9, 9])"}) {
        for (const float cell : {1.0F, 0.25F}) {
            const std::string floor = ground(pavement(cell), placed);
            for (const std::string shape : {"sphere", "box", "capsule", "cylinder", "cone"}) {
                SCOPED_TRACE(shape + " on cells of " + std::to_string(cell) + " " + placed);
                PhysicsScene scene(floor + physicsBody("it", standing, sliding, R"("shape": ")" + shape + "\""));
                scene.run(75);
                EXPECT_NEAR(scene.body("it").velocity.x, 5, 0.01);
                EXPECT_LT(glm::distance(scene.position("it"), Vec3(7.5, 0.5, 1.5)), 0.03);
            }
        }
    }
}

TEST_F(MeshGround, BrakesAndRollsAsABoxDoes) {
    for (const std::string shape : {"sphere", "box", "cylinder"}) {
        const std::string body = physicsBody("it", standing + R"(, "rotation": [90, 0, 0])", R"("velocity": [6, 0, 0])",
                                             R"("shape": ")" + shape + "\"");
        PhysicsScene onMesh(ground(pavement(0.5F)) + body);
        PhysicsScene onBox(physicsFloor + body);
        onMesh.run(120);
        onBox.run(120);
        EXPECT_NEAR(onMesh.position("it").x, onBox.position("it").x, 0.15) << shape;
    }
}

TEST_F(MeshGround, ACompoundSlidesAndItsPartsGetTheCalls) {
    const auto runner = [](const std::string& id, const std::string& position) {
        return R"({"id": ")" + id + R"(", "parent": "sled", "position": )" + position +
               R"(, "components": [{"type": "Collider"}, {"type": "Toucher"}]},)";
    };
    PhysicsScene scene(ground(pavement(1)) + physicsBody("sled", R"("position": [0, 1.5, 0])", sliding) +
                       runner("left", "[0, -1, -1]") + runner("right", "[0, -1, 1]"));
    scene.run(75);
    EXPECT_LT(glm::distance(scene.position("sled"), Vec3(7.5, 1.5, 1.5)), 0.03);
    EXPECT_THAT(scene.touches, testing::ElementsAre("left>ground", "right>ground"));
}

TEST_F(MeshGround, TheBuriedSidesOfTilesStopNothingButAWallDoes) {
    std::vector<Vec3> corners = pavement(1);
    for (int x = 1; x < 9; ++x) {
        addQuad(corners, {x, 0, -4}, {0, -1, 0}, {0, 0, 8});
    }
    addQuad(corners, {9, 0, -4}, {0, 2, 0}, {0, 0, 8});
    for (const std::string shape : {"sphere", "box", "cylinder"}) {
        PhysicsScene scene(ground(corners) +
                           physicsBody("it", R"("position": [0, 0.7, 0])", sliding, R"("shape": ")" + shape + "\""));
        scene.run(75);
        EXPECT_NEAR(scene.body("it").velocity.x, 5, 0.01) << shape;
        scene.run(40);
        EXPECT_NEAR(scene.position("it").x, 8.5, 0.25) << shape;
    }
}

TEST_F(MeshGround, ABallKeepsItsEnergyOnAGentleCurve) {
    const auto heightAt = [](float x) { return x * x / 100; };
    std::vector<Vec3> corners;
    for (int strip = -20; strip < 20; ++strip) {
        const float x = static_cast<float>(strip) / 2;
        addQuad(corners, {x, heightAt(x), -1}, {0.5, heightAt(x + 0.5F) - heightAt(x), 0}, {0, 0, 2});
    }
    PhysicsScene scene(ground(corners) +
                       physicsBody("ball", R"("position": [-8, 1.15, 0])", R"("friction": 0)", R"("shape": "sphere")"));
    scene.run(355); // Half a swing.
    EXPECT_LT(glm::distance(scene.position("ball"), Vec3(8, 1.15, 0)), 0.2);
}

TEST_F(MeshGround, ItsRimHoldsABoxAndTurnsABallBack) {
    std::vector<Vec3> corners;
    addQuad(corners, {-0.3, 0, -0.3}, {0.6, 0, 0}, {0, 0, 0.6});
    PhysicsScene resting(ground(corners) + physicsBody("box", standing));
    resting.run(150);
    EXPECT_LT(glm::distance(resting.position("box"), Vec3(0, 0.5, 0)), 0.02);

    PhysicsScene hitting(ground(corners) + physicsBody("ball", R"("position": [-2, 0, 0])",
                                                       R"("velocity": [2, 0, 0], "bounce": 1)", R"("shape": "sphere")"),
                         R"("gravity": [0, 0, 0])");
    hitting.run(50);
    EXPECT_NEAR(hitting.body("ball").velocity.x, -2, 0.01);
}

} // namespace
} // namespace fw::test
