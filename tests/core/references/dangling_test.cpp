#include "core/check/check_scene.h"
#include "tests/core/script/script_run.h"
#include "tests/support/files.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Lines danglingIn(const Scene& scene) {
    Lines found;
    for (const SceneProblem& problem : checkScene(scene, scriptRegistry())) {
        found.push_back(problem.place.scriptFile + ":" + std::to_string(problem.place.scriptLine) + " " + problem.code +
                        " " + problem.message);
    }
    return found;
}

TEST(DanglingNames, AreReportedWithTheirLines) {
    const std::string source = "properties = {a = objectRef('dor'),\n b = prefabRef('Shot'),\n c = objectRef('g' .. 1),"
                               " d = objectRef('replaced'), e = objectRef()}\n"
                               "function init() world.find[[key]]\n world.spawn 'Gem' world.find('door') end";
    const Scene scene = sceneOf({scripted("s", source, {{"d", "door"}, {"e", "lost"}}), object("door")});
    EXPECT_THAT(
        danglingIn(scene),
        ElementsAre(
            R"(:1 dangling-reference object "s", Script: line 1: objectRef names the missing object "dor"; did you mean "door"?)",
            R"(:2 missing-prefab object "s", Script: line 2: prefabRef names the missing prefab "Shot")",
            HasSubstr(R"(line 3: objectRef names the missing object "g1")"),
            HasSubstr(R"("e" names the missing object "lost")"),
            HasSubstr(R"(line 4: world.find names the missing object "key")"),
            HasSubstr(R"(line 5: world.spawn names the missing prefab "Gem")")));
}

TEST(DanglingNames, InAFileAreReportedOnceUnlessEachUserHasAnAlias) {
    TempFolder folder;
    folder.write("s.lua", "function init()\n print(world.find('key').id, world.spawn('Gem').id) end");
    const ComponentData plain = part("Script", {{"file", FilePath{"s.lua"}}});
    Scene scene = sceneOf({object("a", {}, {plain}), object("b", {}, {plain})}, {{"Coin", {object("coin")}, {}}});
    scene.folder = folder.path();
    EXPECT_THAT(danglingIn(scene),
                ElementsAre(HasSubstr("s.lua:2 dangling-reference"), HasSubstr("s.lua:2 missing-prefab")));

    for (SceneObject& user : scene.objects) {
        setField(user.components[0].properties, "aliases",
                 Fields{{"key", ObjectRef{user.id}}, {"Gem", PrefabRef{"Coin"}}});
    }
    EXPECT_THAT(danglingIn(scene), IsEmpty());
    EXPECT_THAT(ScriptRun(scene).through(0).logs, ElementsAre("a\tCoin#1", "b\tCoin#2"));
}

TEST(DanglingNames, AreLookedUpAsARunDoes) {
    const Scene scene = sceneOf(R"json("prefabs": {
        "Bulb": [{"id": "bulb", "components": [{"type": "Script", "source":
            "properties = {p = objectRef()} function init() print(world.find('shade').id, world.find('mains').id) end"}]}],
        "Lamp": [{"id": "lamp"}, {"id": "shade", "parent": "lamp"}, {"id": "light", "parent": "lamp", "prefab": "Bulb"}]},
      "objects": [{"id": "mains"},
        {"id": "a", "prefab": "Lamp", "components": [{"type": "Script", "source": "function init() print(world.find('shade').id) end"}],
         "overrides": [{"object": "light", "component": 0, "property": "properties", "value": {"p": "shade"}}]},
        {"id": "b", "prefab": "Lamp", "overrides": [{"object": "light", "component": 0, "property": "source",
            "value": "function init() print(world.find('bulb').id, world.find('plug')) end"}]}])json");
    EXPECT_THAT(ScriptRun(scene).through(0).logs, ElementsAre("a/shade", "a/shade\tmains", "b/light\tnil"));
    EXPECT_THAT(danglingIn(scene),
                ElementsAre(HasSubstr(R"("b", override: line 1: world.find names the missing object "plug")")));
}

} // namespace
} // namespace fw::test
