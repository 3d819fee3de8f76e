#include "core/check/check_scene.h"
#include "tests/support/files.h"

#include <framewalk/scene_file.h>
#include <framewalk/world.h>

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class CheckScene : public testing::Test {
protected:
    /// Beside the object `a` with these components, the scene has `door`, an instance `c` and the prefab `Coin`.
    [[nodiscard]] Scene sceneWith(const std::string& components, const std::string& overrides = {}) const {
        const auto loaded = parseScene(R"({"format": "framewalk-scene", "version": 1, "prefabs": {"Coin": [
            {"id": "coin", "components": [{"type": "Mover", "id": "m"}]},
            {"id": "glow", "parent": "coin", "components": [{"type": "Rules", "rules": [
                {"on": "init", "do": "enable", "target": "coin"}, {"on": "init", "do": "enable", "target": "door"}]}]}]},
            "objects": [{"id": "a", "components": [)" +
                                           components + R"(]}, {"id": "door", "name": "Big door"},
                        {"id": "c", "prefab": "Coin", "overrides": [)" +
                                           overrides + "]}]}",
                                       registry, "", folder.path());
        if (!loaded) {
            throw std::runtime_error(loaded.error().text());
        }
        return loaded->scene;
    }

    [[nodiscard]] std::vector<std::string> problemsOf(const Scene& scene, CheckOptions options = {}) const {
        std::vector<std::string> texts;
        for (const SceneProblem& problem : checkScene(scene, registry, options)) {
            texts.emplace_back((problem.severity == Severity::Error ? "error " : "") + problem.code + ": " +
                               problem.message);
        }
        return texts;
    }

    [[nodiscard]] std::vector<std::string> problemsOfRule(const std::string& rule) const {
        return problemsOf(sceneWith(R"({"type": "Rules", "rules": [{"on": "update", )" + rule + "}]}"));
    }

    Registry registry = Registry::withBuiltIns();
    TempFolder folder;
};

TEST_F(CheckScene, TakesEveryIdThatARunCanHave) {
    for (const std::string id : {"door", "$self", "c", "c/glow", "Coin#1", "Coin#12/glow"}) {
        EXPECT_THAT(problemsOfRule(R"("do": "remove", "target": ")" + id + '"'), IsEmpty()) << id;
    }
    for (const std::string id :
         {"glow", "$other", "c/coin", "door/x", "Coin#0", "Coin#", "Coin#1/coin", "Gem#1", "#1", "/"}) {
        EXPECT_THAT(problemsOfRule(R"("do": "remove", "target": ")" + id + '"'),
                    ElementsAre(HasSubstr("dangling-reference")))
            << id;
    }
}

TEST_F(CheckScene, GivesThePlaceAndALikelyCause) {
    const auto problems = checkScene(sceneWith(R"({"type": "Spin"}, {"type": "Rules", "rules": [
        {"on": "init", "do": "toggle"}, {"on": "init", "do": "setParent", "parent": "Big door"}]})"),
                                     registry);

    ASSERT_EQ(problems.size(), 1U);
    EXPECT_EQ(problems[0].place, (ScenePlace{.object = "a", .component = 1, .rule = 1, .property = "parent"}));
    EXPECT_THAT(problems[0].message, HasSubstr(R"(that is the name of the object with the id "door")"));
    EXPECT_THAT(problemsOfRule(R"("do": "spawn", "prefab": "coin")"),
                ElementsAre(HasSubstr(R"(did you mean "Coin"?)")));
}

TEST_F(CheckScene, FindsRulesThatCannotWork) {
    for (const char* rule :
         {R"("do": "removeNow")", R"("do": "send", "event": "ready")", R"("do": "send")", R"("do": "move")",
          R"("do": "spawn")", R"("do": "setAlarm", "slot": 12)", R"("do": "setParent", "parent": "a")"}) {
        EXPECT_THAT(problemsOfRule(rule), ElementsAre(HasSubstr("refused-rule"))) << rule;
    }
    const auto problemsOfCondition = [&](const std::string& on, const std::string& condition) {
        return problemsOf(sceneWith(R"({"type": "Rules", "rules": [{"do": "toggle", "on": ")" + on + R"(", "if": {)" +
                                    condition + "}}]}"));
    };
    for (const auto& [on, never, sometimes] : {std::array{"update", R"("frame": 0)", R"("frame": 1)"},
                                               {"init", R"("frame": 3)", R"("frame": 0)"},
                                               {"onAlarm", R"("slot": 12)", R"("slot": 11)"}}) {
        EXPECT_THAT(problemsOfCondition(on, never), ElementsAre(HasSubstr("idle-rule"))) << on;
        EXPECT_THAT(problemsOfCondition(on, sometimes), testing::IsEmpty()) << on;
    }
    EXPECT_THAT(problemsOfRule(R"("do": "toggle", "if": {"key": "A"})"), ElementsAre(HasSubstr("idle-rule")));
    EXPECT_THAT(problemsOf(sceneWith(
                    R"({"type": "Rules", "rules": [{"on": "onKey", "if": {"key": "space"}, "do": "toggle"}]})")),
                ElementsAre(HasSubstr("no key is called \"space\"")));
    EXPECT_THAT(problemsOfRule(R"("do": "removeComponent", "component": 1)"),
                ElementsAre(HasSubstr("has no component 1")));
    EXPECT_THAT(problemsOfRule(R"("do": "removeComponent", "target": "c", "component": "m")"), IsEmpty());
    EXPECT_THAT(problemsOfRule(R"("do": "removeComponent", "target": "c", "component": "n")"),
                ElementsAre(HasSubstr("id \"n\"")));
}

TEST_F(CheckScene, FindsMissingAndBrokenFiles) {
    const Scene scene = sceneWith(R"({"type": "Mesh", "file": "a.glb"})");
    EXPECT_THAT(problemsOf(scene), ElementsAre(R"(missing-file: object "a", Mesh: the file "a.glb" is missing)"));

    folder.write("a.glb", "no model");
    EXPECT_THAT(problemsOf(scene), IsEmpty());
    EXPECT_THAT(problemsOf(scene, {.decodeAssets = true}), ElementsAre(HasSubstr("broken-file")));
}

TEST_F(CheckScene, FindsABrokenFileWhoseExtensionIsInCapitals) {
    folder.write("A.GLB", "no model");

    EXPECT_THAT(problemsOf(sceneWith(R"({"type": "Mesh", "file": "A.GLB"})"), {.decodeAssets = true}),
                ElementsAre(HasSubstr("broken-file")));
}

TEST_F(CheckScene, CompilesScripts) {
    const auto problems = checkScene(sceneWith(R"({"type": "Script", "source": "x = 1\nfunction ("})"), registry);

    ASSERT_EQ(problems.size(), 1U);
    EXPECT_EQ(problems[0].severity, Severity::Error);
    EXPECT_EQ(problems[0].place.scriptLine, 2);
    EXPECT_THAT(problemsOf(sceneWith(R"({"type": "Script", "file": "none.lua"})")),
                ElementsAre(HasSubstr("error missing-file")));
}

TEST_F(CheckScene, ComparesAScriptsPropertiesWithWhatItDeclares) {
    const auto problemsOfGiven = [&](const std::string& given) {
        return problemsOf(
            sceneWith(R"({"type": "Script", "source": "properties = {speed = 1}", "properties": )" + given + "}"));
    };

    EXPECT_THAT(problemsOfGiven(R"({"speed": 2})"), IsEmpty());
    EXPECT_THAT(problemsOfGiven(R"({"sped": 2})"), ElementsAre(HasSubstr(R"(did you mean "speed"?)")));
    EXPECT_THAT(problemsOfGiven(R"({"speed": "fast"})"), ElementsAre(HasSubstr("script-property")));
    EXPECT_THAT(problemsOfGiven(R"({"x": {"object": "dor"}})"), testing::Contains(HasSubstr("dangling-reference")));
}

TEST_F(CheckScene, FindsOverridesThatFitNothing) {
    EXPECT_THAT(problemsOf(sceneWith("", R"({"object": "glow", "property": "enabled", "value": false})")), IsEmpty());
    for (const char* change : {R"({"object": "gone", "property": "enabled", "value": false})",
                               R"({"object": "glow", "property": "parent", "value": "a"})",
                               R"({"object": "coin", "component": 3, "property": "speed", "value": 1})",
                               R"({"object": "coin", "component": "m", "property": "speed", "value": 1})",
                               R"({"object": "coin", "component": 0, "property": "frictionPerFrame", "value": "x"})"}) {
        EXPECT_THAT(problemsOf(sceneWith("", change)), ElementsAre(HasSubstr("stale-override"))) << change;
    }
}

TEST_F(CheckScene, FindsAnInstanceThatReachesTooDeep) {
    const auto chainOf = [](std::size_t length) {
        ObjectList chain(length);
        for (std::size_t index = 0; index < length; ++index) {
            chain[index].id = std::to_string(index);
            chain[index].parent = index == 0 ? "" : chain[index - 1].id;
        }
        return chain;
    };
    Scene scene;
    scene.objects = chainOf(500);
    scene.objects.back().prefab = "Chain";
    scene.prefabs = {{"Chain", chainOf(501), {}}};
    EXPECT_THAT(problemsOf(scene), testing::IsEmpty());
    scene.prefabs[0].objects = chainOf(502);
    EXPECT_THAT(problemsOf(scene), ElementsAre(HasSubstr("1,000 deep")));
}

TEST_F(CheckScene, FindsAComponentIdThatThePrefabHasTaken) {
    Scene scene = sceneWith("");
    scene.objects[2].components.push_back({"Spin", "n", {}});
    EXPECT_THAT(problemsOf(scene), IsEmpty());
    scene.objects[2].components.back().id = "m";
    EXPECT_THAT(problemsOf(scene), ElementsAre(HasSubstr("hidden-component")));
}

TEST_F(CheckScene, FindsInstancesThatCannotBeMade) {
    Scene scene = sceneWith("");
    scene.objects[2].components.push_back({"Mover", "", {}});
    EXPECT_THAT(problemsOf(scene), ElementsAre(HasSubstr("error bad-prefab")));

    scene.prefabs[0].objects[1].prefab = "Coin";
    EXPECT_THAT(problemsOf(scene), ElementsAre(HasSubstr("recursion"), HasSubstr("recursion")));

    scene.prefabs.clear();
    EXPECT_THAT(problemsOf(scene), ElementsAre(HasSubstr("error missing-prefab")));
}

TEST_F(CheckScene, FindsUnknownNamesAndUnusableNumbers) {
    Scene scene = sceneWith(R"({"type": "Spn"}, {"type": "Spin", "sped": 1})");
    EXPECT_THAT(problemsOf(scene), ElementsAre(HasSubstr("unknown-type"), HasSubstr("unknown-field")));
    EXPECT_THAT(problemsOf(scene, {.unknownNames = false}), IsEmpty());

    scene.objects[0].transform.position.x = 1e300;
    scene.settings.room = Room{DVec3(1), DVec3(0), {}};
    EXPECT_THAT(problemsOf(scene, {.unknownNames = false}), ElementsAre(HasSubstr("room"), HasSubstr("32-bit")));
}

TEST_F(CheckScene, FindsTheOverflowsThatLoadingAWorldFinds) {
    const auto loaded = parseScene(R"({"format": "framewalk-scene", "version": 1,
        "prefabs": {"Arm": [{"id": "arm"}, {"id": "hand", "parent": "arm", "position": [1e30, 0, 0]}]},
        "objects": [{"id": "below", "parent": "far"}, {"id": "p", "scale": [1e30, 1e30, 1e30]},
            {"id": "far", "parent": "p", "position": [1e30, 0, 0], "enabled": false}, {"id": "near", "parent": "p"},
            {"id": "big", "parent": "p", "prefab": "Arm"}, {"id": "small", "prefab": "Arm"}]})",
                                   registry, "", folder.path());
    ASSERT_TRUE(loaded);
    std::vector<std::string> atLoad;
    WorldOptions options;
    options.onMessage = [&](const Message& message) {
        atLoad.push_back("error " + message.code + ": " + message.text);
    };
    ASSERT_TRUE(World::create(loaded->scene, registry, options));
    for (const auto& problems : {atLoad, problemsOf(loaded->scene)}) {
        EXPECT_THAT(problems, ElementsAre(testing::StartsWith(R"(error overflow: the world transform of "far")"),
                                          HasSubstr("big/hand")));
    }
    EXPECT_EQ(checkScene(loaded->scene, registry).back().place.object, "big");
}

} // namespace
} // namespace fw::test
