// Each example must do what its description tells people to watch.

#include "core/check/check_scene.h"
#include "tests/core/script/script_run.h"
#include "tests/support/files.h"

#include <framewalk/scene_file.h>

#include <nlohmann/json.hpp>

#include <set>

namespace fw::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;

std::filesystem::path examplePath(const std::string& file) {
    return sourceFolder() / "resources/examples" / file;
}

Scene example(const std::string& file) {
    return loadScene(examplePath(file), scriptRegistry())->scene;
}

/// Reads the example's scripts with one line of one of them replaced.
WorldOptions withFix(const std::string& wrong, const std::string& right) {
    WorldOptions options;
    options.readFile = [=](const FilePath& file) -> Result<std::string> {
        std::string text = readBytes(examplePath(file.path));
        const std::size_t at = text.find(wrong);
        return at == std::string::npos ? text : text.replace(at, wrong.size(), right);
    };
    return options;
}

Lines inFrame(int frame, Lines lines) {
    std::erase_if(lines, [frame](const std::string& line) { return std::stoi(line) != frame; });
    return lines;
}

TEST(Examples, AreAllListedFormattedDescribedAndClean) {
    std::set<std::string> listed{"index.json", "scripts"};
    for (const auto& entry : nlohmann::json::parse(readBytes(examplePath("index.json")))) {
        const std::string file = entry.at("file");
        SCOPED_TRACE(file);
        listed.insert(file);
        const Scene scene = example(file);
        EXPECT_FALSE(scene.description.empty());
        EXPECT_TRUE(sceneText(scene, scriptRegistry()) == readBytes(examplePath(file)));
        EXPECT_TRUE(checkScene(scene, scriptRegistry()).empty());
        ScriptRun run(scene);
        EXPECT_EQ(run.through(40).world().errorCount(), 0U);
        EXPECT_TRUE(file.starts_with("bug-") || run.problems.empty());
    }
    for (const auto& entry : std::filesystem::directory_iterator(examplePath(""))) {
        EXPECT_THAT(listed, Contains(entry.path().filename().string()));
    }
}

TEST(Examples, TheTurretSpawnsDeletesAndEnablesWithinTenFrames) {
    ScriptRun run(example("turret.json"));
    EXPECT_THAT(run.through(10).requests, Contains("2 spawn Tracer#1"));
    EXPECT_THAT(run.transitions,
                IsSupersetOf({"3 created Tracer#1", "6 destroyed Tracer#1", "8 enabled lamp", "8 disabled door"}));
    EXPECT_THAT(run.callsOf("switch", "Rules"), Contains("7 onEvent hit"));
}

TEST(Examples, EarlierAndLaterTargetsFareAlike) {
    const std::vector<std::tuple<std::string, Lines, Lines>> cases{
        {"delete-order.json", {"3 update", "3 destroy"}, {}},
        {"disable-order.json", {"3 update"}, {"4 onEvent disable"}},
        {"enable-order.json", {}, {"4 onEvent enable", "4 update", "4 draw"}}};
    for (const auto& [file, third, fourth] : cases) {
        ScriptRun run(example(file));
        EXPECT_EQ(inFrame(3, run.through(5).callsOf("earlier")), third) << file;
        EXPECT_EQ(inFrame(4, run.callsOf("earlier")), fourth) << file;
        EXPECT_EQ(run.callsOf("later"), run.callsOf("earlier")) << file;
    }
}

TEST(Examples, TogglingInInitWaitsForTheFirstFrame) {
    ScriptRun run(example("toggle-in-init.json"));
    run.through(1);
    EXPECT_THAT(run.callsOf("red"), ElementsAre("0 init", "1 onEvent ready", "1 onEvent disable"));
    EXPECT_THAT(run.callsOf("green"),
                ElementsAre("0 init", "1 onEvent ready", "1 onEvent enable", "1 update", "1 draw"));
    EXPECT_THAT(run.callsOf("gold"), ElementsAre("0 init", "1 onEvent ready", "1 update", "1 draw"));
}

TEST(Examples, ChildrenFollowTheirParentsState) {
    ScriptRun run(example("parent-and-child.json"));
    EXPECT_TRUE(run.through(3).world().isSelfEnabled(run.object("flag").handle()));
    EXPECT_THAT(inFrame(3, run.transitions), ElementsAre("3 disabled castle", "3 disabled flag"));
    EXPECT_TRUE(run.through(5).world().isSelfEnabled(run.object("torch").handle()));
    EXPECT_FALSE(run.object("torch").isEnabled());
    EXPECT_THAT(inFrame(7, run.through(7).transitions),
                ElementsAre("7 enabled castle", "7 enabled flag", "7 enabled torch"));
}

TEST(Examples, EachHalfOfTheSplitScreenCullsForItself) {
    ScriptRun run(example("split-screen.json"));
    const auto pillarsIn = [&run](std::size_t pass) {
        return std::ranges::count_if(run.world().drawPasses()[pass].meshes, [&run](ComponentHandle mesh) {
            return run.world().idOf(mesh.object).starts_with("pillar");
        });
    };
    for (const FrameNumber frame : {1, 45}) {
        ASSERT_EQ(run.through(frame).world().drawPasses().size(), 2U);
        EXPECT_THAT(pillarsIn(0), testing::AllOf(testing::Ge(1), testing::Le(3)));
        EXPECT_EQ(pillarsIn(1), 8);
    }
    EXPECT_EQ(run.callsOf("pillar-5", "Spin").size(), 45U);
}

TEST(Examples, ThePileRestsOnTheTrapdoorAndThenFallsThrough) {
    ScriptRun run(example("physics-pile.json"));
    const std::size_t fixtures = run.world().objectCount();
    EXPECT_EQ(run.through(360).world().objectCount(), fixtures + 40);
    EXPECT_THAT(run.through(361).transitions, Contains("361 disabled trapdoor"));
    EXPECT_EQ(run.through(560).world().objectCount(), fixtures);
}

TEST(Examples, TheSolidPlatformSticksOnlyUnderAHandler) {
    ScriptRun run(example("moving-platform.json"));
    const float stuckAt = run.through(30).object("blue").position().x;
    EXPECT_EQ(run.through(90).object("blue").position().x, stuckAt);
    EXPECT_GT(run.object("green").position().x, stuckAt + 1);
    EXPECT_GT(run.object("rider").position().y, 1.5);
    EXPECT_FALSE(run.world().findById("ghost"));
}

TEST(Examples, ThePlatformersDoorStaysShutWithoutTheCoins) {
    Scene scene = example("platformer.json");
    std::ranges::find(scene.objects, "player", &SceneObject::id)->transform.position.x = 27;
    ScriptRun run(scene);
    run.world().queueInput(KeyInput{"Right", true});
    EXPECT_NEAR(run.through(25).object("player").position().x, 27.85, 1e-3);
}

TEST(Examples, ThePlatformerCanBeWonWithTheKeyboard) {
    ScriptRun run(example("platformer.json"));
    run.world().queueInput(KeyInput{"Right", true});
    std::deque<float> jumpsAt{0.7F, 8.4F, 11.9F, 16.2F, 24.2F};
    for (FrameNumber frame = 1; frame <= 320; ++frame) {
        const bool grounded = *findField(run.through(frame).fields("player"), "grounded") == Value(true);
        if (grounded && !jumpsAt.empty() && run.object("player").position().x > jumpsAt.front()) {
            jumpsAt.pop_front();
            run.world().queueInput(KeyInput{"Space", true});
            run.world().queueInput(KeyInput{"Space", false});
        }
    }
    EXPECT_THAT(run.fields("game"), IsSupersetOf({Field{"collected", 5}, Field{"won", true}}));
    EXPECT_THAT(run.transitions, IsSupersetOf({HasSubstr("created Slime#1"), HasSubstr("disabled door")}));
    EXPECT_THAT(run.problems, IsEmpty());
}

TEST(Examples, TheHealthBarReadsTheKnightTooEarly) {
    const Scene scene = example("bug-init-order.json");
    ScriptRun broken(scene);
    EXPECT_THAT(broken.through(1).fields("bar"), Contains(Field{"share", 1.5}));
    EXPECT_THAT(broken.problems, ElementsAre("scripts/health-bar.lua:6 before-init"));

    ScriptRun fixed(scene, withFix("init(self)\n  self.full", "onEvent(self, event)\n  self.full"));
    EXPECT_THAT(fixed.through(1).fields("bar"), Contains(Field{"share", 1}));
    EXPECT_THAT(fixed.problems, IsEmpty());
}

TEST(Examples, TheCameraLagsByOneFrame) {
    const Scene scene = example("bug-camera-lag.json");
    ScriptRun broken(scene);
    const float carBefore = broken.through(4).object("car").position().x;
    EXPECT_EQ(broken.through(5).object("rig").position().x, carBefore);
    EXPECT_GT(broken.object("car").position().x, carBefore + 0.5F);
    EXPECT_THAT(broken.problems, IsEmpty());

    ScriptRun fixed(scene, withFix("update(self)\n  self.object", "endStep(self)\n  self.object"));
    fixed.through(5);
    EXPECT_EQ(fixed.object("rig").position().x, fixed.object("car").position().x);
}

TEST(Examples, TheGoblinsShareTheirStats) {
    const auto statsWith = [](int hp) { return Field{"stats", Fields{{"damage", 2}, {"hp", hp}}}; };
    const Scene scene = example("bug-shared-stats.json");
    ScriptRun broken(scene);
    EXPECT_THAT(broken.through(100).fields("guard"), Contains(statsWith(4)));
    EXPECT_THAT(broken.problems, IsEmpty());

    ScriptRun fixed(scene, withFix("self.stats = kind", "self.stats = { hp = kind.hp, damage = kind.damage }"));
    EXPECT_THAT(fixed.through(100).fields("guard"), Contains(statsWith(6)));
    EXPECT_THAT(fixed.fields("cook"), Contains(statsWith(4)));
}

TEST(Examples, TheTowerKeepsAStaleTarget) {
    const Scene scene = example("bug-stale-target.json");
    ScriptRun broken(scene);
    EXPECT_THAT(broken.through(150).transitions, Contains("23 destroyed drone-1"));
    EXPECT_THAT(broken.problems, ElementsAre("scripts/tower.lua:14 stale-handle"));
    EXPECT_THAT(broken.fields("drone-2"), Contains(Field{"health", 4}));

    ScriptRun fixed(scene, withFix("if not self.target then", "if not (self.target and self.target:isAlive()) then"));
    EXPECT_THAT(fixed.through(150).world().childrenOf(fixed.object("drones").handle()), IsEmpty());
    EXPECT_THAT(fixed.problems, IsEmpty());
}

TEST(Examples, TheGuardWrapsHisIndexToZero) {
    const Scene scene = example("bug-lost-guard.json");
    ScriptRun broken(scene);
    EXPECT_THAT(broken.through(300).problems, ElementsAre("scripts/guard.lua:26 script-error"));
    EXPECT_EQ(broken.object("guard").position(), broken.object("tower").position());

    ScriptRun fixed(scene, withFix("index % #posts", "(index - 1) % #posts + 1"));
    EXPECT_THAT(fixed.through(300).fields("guard"), Contains(Field{"visited", 6}));
    EXPECT_THAT(fixed.problems, IsEmpty());
}

} // namespace
} // namespace fw::test
