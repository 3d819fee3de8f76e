#include "tests/core/physics/physics_scene.h"

#include <glm/glm.hpp>

namespace fw::test {
namespace {

std::string scriptThatSets(const std::string& callback, const std::string& change) {
    return R"({"type": "Script", "source": "function )" + callback + "(self, dt) local o = self.object " + change +
           R"( end"})";
}

/// `mover` is a component of the platform, and `carrier` one of its parent. `crate` adds members to the crate.
std::string platformWithCrate(const std::string& mover, const std::string& carrier = {},
                              const std::string& crate = {}) {
    return R"({"id": "carrier", "components": [)" + carrier + R"(]},
        {"id": "platform", "parent": "carrier", "components": [{"type": "Collider", "size": [4, 0.5, 4]},
            {"type": "RigidBody", "kinematic": true}, )" +
           mover + "]}," + physicsBody("crate", crate + R"("position": [1, 0.75, 0])");
}

/// Where the crate stands on the platform after that time.
Vec3 seatAfter(PhysicsScene& scene, double seconds) {
    while (scene.world().seconds() < seconds - 1e-6) {
        scene.run(1);
    }
    return glm::inverse(scene.object("platform").worldMatrix()) * Vec4(scene.position("crate"), 1);
}

const std::string slideAlong = "o.position = o.position + vec(2 * dt, 0, 0)";

TEST(Platforms, MovedInUpdateCarryTheirLoadAsInFixedUpdateAtAnyRates) {
    const std::vector<std::pair<int, int>> rates{{60, 50}, {50, 50}, {30, 50}, {144, 50}, {60, 240}, {24, 100}};
    for (const std::string& change : {slideAlong, std::string("o.position = o.position + vec(0, dt, dt)"),
                                      std::string("o.rotation = o.rotation + vec(0, 30 * dt, 0)")}) {
        for (const auto& [frameRate, fixedRate] : rates) {
            SCOPED_TRACE(change + " at " + std::to_string(frameRate) + " and " + std::to_string(fixedRate));
            const std::string settings = R"("fixedRate": )" + std::to_string(fixedRate);
            PhysicsScene framed(platformWithCrate(scriptThatSets("update", change)), settings, frameRate);
            PhysicsScene fixed(platformWithCrate(scriptThatSets("fixedUpdate", change)), settings, frameRate);
            const Vec3 early = seatAfter(framed, 1);
            const Vec3 late = seatAfter(framed, 3);
            EXPECT_LT(glm::distance(late, early), 0.02);
            EXPECT_LT(glm::distance(late, seatAfter(fixed, 3)), 0.12);
            EXPECT_LT(glm::distance(framed.body("crate").velocity, fixed.body("crate").velocity), 0.05);
        }
    }
}

const std::string underPlatform = R"("parent": "platform", )";

TEST(Platforms, CarryAChildAsTheyCarryAnyLoad) {
    for (const std::string& change : {slideAlong, std::string("o.position = o.position + vec(0, dt, dt)"),
                                      std::string("o.position = o.position + vec(dt, -dt, 0)"),
                                      std::string("o.rotation = o.rotation + vec(0, 30 * dt, 0)")}) {
        for (const char* callback : {"update", "fixedUpdate"}) {
            for (const int frameRate : {24, 60, 144}) {
                SCOPED_TRACE(change + " in " + callback + " at " + std::to_string(frameRate));
                const std::string script = scriptThatSets(callback, change);
                PhysicsScene apart(platformWithCrate(script), "", frameRate);
                PhysicsScene nested(platformWithCrate(script, "", underPlatform), "", frameRate);
                const Vec3 early = seatAfter(nested, 1);
                const Vec3 late = seatAfter(nested, 3);
                EXPECT_LT(glm::distance(late, early), 0.03);
                EXPECT_LT(glm::distance(late, seatAfter(apart, 3)), 0.25);
                EXPECT_LT(glm::distance(nested.body("crate").velocity, apart.body("crate").velocity), 0.05);
            }
        }
    }
}

TEST(Platforms, CarryAStackThatSharesTheirMovingParent) {
    for (const std::string parent : {R"("parent": "carrier", )", R"("parent": "platform", )"}) {
        for (const std::string& top :
             {parent + R"("position": [1, 1.75, 0])", std::string(R"("parent": "crate", "position": [0, 1, 0])")}) {
            const std::string script = scriptThatSets("update", "o.position = o.position + vec(dt, 0, 0)");
            PhysicsScene scene(platformWithCrate("", script, parent) + physicsBody("top", top), "", 60);
            const Vec3 early = seatAfter(scene, 2);
            EXPECT_LT(glm::distance(seatAfter(scene, 5), early), 0.03) << parent << top;
            EXPECT_LT(glm::distance(scene.position("top"), scene.position("crate") + Vec3(0, 1, 0)), 0.15) << top;
        }
    }
}

TEST(Platforms, CarryALoadThatBecomesTheirChildAndHops) {
    PhysicsScene scene(platformWithCrate(scriptThatSets("update", slideAlong)), "", 60);
    const Vec3 early = seatAfter(scene, 1);
    scene.world().setParent(scene.handle("crate"), scene.handle("platform"));
    seatAfter(scene, 2);
    scene.body("crate").velocity.y = 4;
    EXPECT_LT(glm::distance(seatAfter(scene, 4), early), 0.15);
}

TEST(Platforms, ThatJumpTakeAChildAlongWithoutThrowingIt) {
    for (const std::string callback : {"update", "fixedUpdate"}) {
        for (const std::string place : {"vec(3, 2, 0)", "vec(0, 100, 50)"}) {
            const std::string jump = "if world.frame() == 30 then o.position = " + place + " end";
            PhysicsScene scene(platformWithCrate(scriptThatSets(callback, jump), "", underPlatform));
            EXPECT_LT(glm::distance(seatAfter(scene, 1), Vec3(1, 0.75, 0)), 0.01) << callback << place;
            EXPECT_GT(scene.position("crate").y, 2);
        }
    }
}

TEST(Platforms, LeaveBodiesThatDoNotRestOnThemToJumpAlong) {
    PhysicsScene scene(
        platformWithCrate("", scriptThatSets("update", slideAlong), underPlatform) +
        R"({"id": "ledge", "parent": "carrier", "position": [0, 0, 9], "components": [{"type": "Collider"}]},)" +
        physicsBody("vase", R"("parent": "carrier", "position": [0, 1, 9])") +
        physicsBody("drone", underPlatform + R"("position": [0, 5, 0])", R"("gravityScale": 0)"));
    scene.run(100);
    EXPECT_LT(glm::distance(scene.object("vase").position(), Vec3(0, 1, 9)), 0.01);
    EXPECT_LT(glm::distance(scene.object("drone").position(), Vec3(0, 5, 0)), 0.01);
}

TEST(Platforms, CarryWhateverMovesThem) {
    const std::string mover = R"({"type": "Mover", "velocityPerFrame": [0.03, 0, 0]})";
    const std::string spin = R"({"type": "Spin", "speed": 40})";
    const std::string grow = slideAlong + " o.scale = o.scale + vec(0, 0, dt)";
    for (const std::string& objects :
         {platformWithCrate(mover), platformWithCrate(spin), platformWithCrate("", mover), platformWithCrate("", spin),
          platformWithCrate(spin, mover), platformWithCrate(scriptThatSets("update", grow)),
          platformWithCrate(scriptThatSets("beginStep", "o.position = o.position + vec(0.03, 0, 0)"))}) {
        PhysicsScene scene(objects, "", 60);
        const Vec3 early = seatAfter(scene, 1);
        EXPECT_LT(glm::distance(seatAfter(scene, 4), early), 0.12) << objects;
    }
}

TEST(Platforms, CarryThroughFramesOfUnevenLength) {
    PhysicsScene scene(platformWithCrate(scriptThatSets("update", slideAlong)), "", 60);
    seatAfter(scene, 1);
    for (int frame = 0; frame < 100; ++frame) {
        constexpr std::array milliseconds{16, 3, 40, 0, 17, 90, 1};
        scene.world().queueInput(std::chrono::milliseconds(milliseconds[frame % 7]));
        scene.run(1);
        ASSERT_NEAR(scene.body("crate").velocity.x, 2, 0.01) << frame;
    }
}

TEST(Platforms, CarryWhileStepsAreDropped) {
    PhysicsScene scene(platformWithCrate(scriptThatSets("update", "o.position = o.position + vec(dt, 0, 0)")), "", 9);
    const Vec3 early = seatAfter(scene, 2);
    EXPECT_LT(glm::distance(seatAfter(scene, 8), early), 0.02);
}

TEST(Platforms, TurnTheirLoadHoweverSlowly) {
    PhysicsScene scene(
        physicsBody("disc", "", R"("kinematic": true, "angularVelocity": [0, 1, 0])", R"("size": [9, 1, 9])") +
        physicsBody("crate", R"("position": [3, 1, 0])"));
    scene.run(500);
    EXPECT_NEAR(scene.position("crate").z, -3 * std::sin(glm::radians(10.0)), 0.02);
}

TEST(Platforms, ForgetTheirSpeedWhileTheyAreDynamic) {
    PhysicsScene scene(physicsBody("lift", "", R"("kinematic": true)") +
                           physicsBody("crate", R"("position": [5.8, 0, 0])"),
                       R"("gravity": [0, 0, 0])");
    for (int frame = 1; frame <= 5; ++frame) {
        scene.object("lift").setPosition({frame * 0.1, 0, 0});
        scene.run(1);
    }
    scene.body("lift").kinematic = false;
    scene.run(50);
    scene.body("lift").kinematic = true;
    scene.run(1);
    EXPECT_THAT(scene.touches, testing::IsEmpty());
}

TEST(Platforms, ThatJumpMeetNothingOnTheWay) {
    PhysicsScene scene(physicsBody("player", "", R"("kinematic": true)") + R"({"id": "lava", "position": [50, 0, 0],
        "components": [{"type": "Collider", "trigger": true, "size": [90, 9, 9]}]})",
                       "", 30);
    for (int frame = 1; frame < 30; ++frame) {
        scene.object("player").setPosition({frame / 4 % 2 * 100, 0, 0});
        scene.run(1);
        ASSERT_THAT(scene.touches, testing::IsEmpty()) << frame;
    }
}

} // namespace
} // namespace fw::test
