#include "core/check/check_scene.h"
#include "tests/core/script/script_run.h"

namespace fw::test {
namespace {

constexpr const char* configLibrary = "_G.Cfg = {speed = 3}";
constexpr const char* configUser = "local speed = Cfg.speed";

/// The objects for which `check` finds anything. The run must fail for the same number of scripts.
Lines faultedByCheck(const Scene& scene) {
    Lines objects;
    for (const SceneProblem& problem : checkScene(scene, scriptRegistry())) {
        objects.push_back(problem.place.object);
    }
    EXPECT_EQ(ScriptRun(scene).through(3).problems.size(), objects.size());
    return objects;
}

Scene withSpawns(ObjectList objects, const std::vector<std::string>& sources) {
    Scene scene = sceneOf(std::move(objects));
    std::string spawns;
    for (const std::string& source : sources) {
        const std::string name = "P" + std::to_string(scene.prefabs.size());
        scene.prefabs.insert(scene.prefabs.begin(), {name, {scripted(name, source)}, {}});
        spawns += "world.spawn('" + name + "') ";
    }
    scene.objects.push_back(scripted("spawner", "function init() " + spawns + "end"));
    return scene;
}

TEST(SharedGlobals, ATopLevelSeesWhatEarlierOnesShared) {
    for (const auto& [library, user] : {
             std::pair(configLibrary, configUser),
             {"function math.twice(n) return 2 * n end", "local n = math.twice(1)"},
             {"local s = string s.shout = s.upper", "local n = ('a'):shout()"},
             {"rawset(_G, 'Class', function() return {} end)", "local Enemy = Class()"},
         }) {
        EXPECT_EQ(faultedByCheck(sceneOf({scripted("lib", library), scripted("user", user)})), Lines{}) << user;
        EXPECT_EQ(faultedByCheck(sceneOf({scripted("early", user), scripted("lib", library), scripted("late", user)})),
                  Lines{"early"})
            << user;
    }
}

TEST(SharedGlobals, AScriptThatIsFineAloneCanFailAfterOthers) {
    EXPECT_EQ(faultedByCheck(sceneOf({scripted("a", "math.floor = nil"), scripted("b", "local n = math.floor(1)")})),
              Lines{"b"});
    const std::string once = "assert(not _G.loaded) _G.loaded = true";
    EXPECT_EQ(faultedByCheck(sceneOf({scripted("a", once), scripted("b", once)})), Lines{"b"});
    EXPECT_EQ(faultedByCheck(sceneOf({scripted("a", "function init() _G.Cfg = {} end"), scripted("b", configUser)})),
              Lines{"b"});
}

TEST(SharedGlobals, TheOrderIsThatOfTheTreeWithInstancesExpanded) {
    Scene scene = sceneOf({scripted("user", configUser), SceneObject()});
    scene.objects[0].parent = scene.objects[1].id = "game";
    scene.objects[1].prefab = "Game";
    scene.prefabs.push_back({"Game", {scripted("root", ""), scripted("lib", configLibrary)}, {}});
    scene.prefabs[0].objects[1].parent = "root";
    EXPECT_EQ(faultedByCheck(scene), Lines{});
}

TEST(SharedGlobals, APrefabMayUseWhatIsThereByTheTimeItIsSpawned) {
    EXPECT_EQ(faultedByCheck(withSpawns({scripted("lib", configLibrary)}, {configUser})), Lines{});
    EXPECT_EQ(faultedByCheck(withSpawns({}, {configLibrary, configUser})), Lines{});
    EXPECT_EQ(faultedByCheck(withSpawns({scripted("lib", "_G.Game = {} function init() Game.level = {} end")},
                                        {"local n = Game.level.number"})),
              Lines{});
    EXPECT_EQ(faultedByCheck(withSpawns({scripted("lib", configLibrary)}, {"local n = Cfg.level.number"})),
              Lines{"P0"});
}

TEST(SharedGlobals, PropertiesAreThoseThatTheRunDeclares) {
    const SceneObject library = scripted("lib", "_G.Defaults = {speed = 3}");
    const std::string user = "properties = Defaults or {}";
    EXPECT_EQ(faultedByCheck(sceneOf({library, scripted("user", user, {{"speed", 5}})})), Lines{});
    EXPECT_EQ(faultedByCheck(sceneOf({library, scripted("user", user, {{"speed", "fast"}})})), Lines{"user"});
}

TEST(SharedGlobals, AnErrorInAnotherScriptsFunctionNamesThatScript) {
    const auto problems =
        checkScene(sceneOf({scripted("lib", "\nfunction _G.need(it) return it.x end"), scripted("user", "need(nil)")}),
                   scriptRegistry());
    ASSERT_EQ(problems.size(), 1U);
    EXPECT_EQ(problems[0].place.object, "user");
    EXPECT_THAT(problems[0].message, testing::HasSubstr("in lib[0]:2: attempt to index a nil value"));
}

} // namespace
} // namespace fw::test
