#include "core/scene/comments.h"
#include "serialization/run/run_file.h"
#include "tests/serialization/scene/scene_test.h"
#include "tests/support/comments.h"
#include "tests/support/random_scene.h"

#include <rapidcheck.h>

#include <regex>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// It has every kind of key, and spells out each default that a save leaves out.
constexpr std::string_view sceneWithEveryKey = R"({"$schema": "s.json", "format": "framewalk-scene", "version": 1,
  "description": "", "x": [[], {}, {"\u0061\n": [1.0, "//", null]}],
  "settings": {"frameRate": 60, "gravity": [0, -9.81, 0], "seed": 0, "flat": false, "room": {"max": [1, 2, 3]}},
  "prefabs": {"A": [{"id": "a", "components": [{"type": "Rules"}, {"type": "Probe"}]}],
              "B": {"objects": [{"id": "b", "prefab": "A", "overrides": []}], "file": "b.json"},
              "C": {"file": null, "objects": [{}]}},
  "objects": [
    {"id": "child", "parent": "top", "name": "child", "enabled": true, "scale": [1, 1, 1], "overrides": []},
    {"id": "top", "parent": null, "prefab": null, "components": [
      {"type": "Mesh", "id": "", "color": "#ffffff", "file": null, "y": {"z": [1]}}, {"type": "Odd", "p": [{}]},
      {"type": "Probe", "calls": ["draw", "init", "draw"]}, {"type": "Rules", "rules": []},
      {"type": "Script", "properties": {"v": [1, 2, 3], "o": {"object": "top"}, "l": ["s", "s"], "e": {}}}]},
    {"components": []},
    {"id": "i", "prefab": "A", "overrides": [
      {"object": "a", "component": 0, "property": "rules", "value": [
        {"on": "init", "if": {}, "do": "remove", "target": null, "keepChildren": false, "stray": 1},
        {"on": "init", "if": {"frame": 1}, "do": "send", "event": "", "value": null}]},
      {"object": "a", "component": 1, "property": "calls", "value": ["update", "init"]},
      {"object": "gone", "component": "c", "property": "p", "value": [{"on": 1}]}]}
  ]})";

std::vector<std::string> jsonTokensOf(std::string_view text) {
    std::vector<std::string> tokens;
    for (std::size_t at = skipBlanks(text, 0); at < text.size();) {
        const std::size_t end =
            text[at] == '"' ? skipString(text, at) : std::max(text.find_first_of(",:[]{} \n", at), at + 1);
        tokens.emplace_back(text.substr(at, end - at));
        at = skipBlanks(text, end);
    }
    return tokens;
}

/// Each `@` is to become a name for the comment.
const std::vector<std::string> commentStyles{"/*@*/",         " // @\n",      "\n// @\n",        "\n\n/* @\n */\n\n",
                                             "/* , {@} */\n", "\r\n//{@\r\n", "\r/* \"@\": */ ", "/**@*//*@/*/"};

std::string commentNamed(const std::string& style, std::size_t number) {
    return std::regex_replace(style, std::regex("@"), "c" + std::to_string(number));
}

class SceneComments : public SceneFileTest {
protected:
    static std::string sample(const std::string& name) {
        return readBytes(sourceFolder() / "tests/data/comments" / name);
    }

    /// Empty if a save keeps the scene and each comment, and a second one gives the same bytes.
    [[nodiscard]] std::string faultOfSaving(const Scene& scene, const std::vector<std::string>& comments) const {
        const std::string saved = sceneText(scene, registry);
        const auto again = parseScene(saved, registry);
        const std::string fault = !again                                       ? again.error().text()
                                  : again->scene != scene                      ? "the scene differs"
                                  : commentsIn(saved) != comments              ? "the comments differ"
                                  : sceneText(again->scene, registry) != saved ? "a second save differs"
                                                                               : "";
        return fault.empty() ? fault : fault + " in:\n" + saved;
    }

    static std::string withRandomComments(std::string_view text, Dice& dice) {
        const int rarity = dice.pick<int>({1, 3, 20});
        std::string result;
        std::size_t count = 0;
        const auto addComments = [&] {
            for (int most = dice.oneIn(rarity) ? dice.between(1, 3) : 0; most > 0; --most) {
                result += commentNamed(dice.pick(commentStyles), count++);
            }
        };
        for (const std::string& token : jsonTokensOf(text)) {
            addComments();
            result += token + (dice.oneIn(4) ? "\n" : "");
        }
        addComments();
        return result;
    }

    /// The saved text without its white space and header.
    [[nodiscard]] std::string squeezed(const Scene& scene) const {
        std::string text = sceneText(scene, registry);
        std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n' || letter == '"'; });
        return text.substr(text.find("version:1,") + 10);
    }

    const std::string coinFile = R"(// a coin
{ // shared
  "format": "framewalk-prefab",
  "version": 1,
  "objects": [
    // its root
    {
      "id": "coin"
    }
    // {"id": "glow"}
  ]
}
)";
    const std::string usesCoinFile = withObjects("", R"("prefabs": {/* money */ "Coin": "coin.json"}, )");
};

TEST_F(SceneComments, AreSavedAtWhatTheyStoodAt) {
    EXPECT_EQ(formatted(sample("as-typed.json")), sample("as-saved.json"));
    EXPECT_EQ(formatted(sample("as-saved.json")), sample("as-saved.json"));
}

TEST_F(SceneComments, DesignNotesAndAParkedObjectSurviveWithoutAWarning) {
    const std::string text = readBytes(sourceFolder() / "tests/data/faults/files/comments.json");
    LoadedScene loaded = parse(text);
    EXPECT_TRUE(loaded.warnings.empty());
    EXPECT_EQ(squeezed(loaded.scene), "objects:[{id:a}/*,{id:boss,parkedfornow}*/]}");
    loaded.scene.objects.clear();
    EXPECT_EQ(commentsIn(sceneText(loaded.scene, registry)), commentsIn(text));
}

TEST_F(SceneComments, GetTheLineBreaksOfTheOutput) {
    for (const char* lineBreak : {"\r\n", "\r"}) {
        EXPECT_EQ(formatted(std::regex_replace(sample("as-typed.json"), std::regex("\n"), lineBreak)),
                  sample("as-saved.json"));
    }
}

TEST_F(SceneComments, OneSurvivesAtEachTokenBoundary) {
    const Scene plain = parse(std::string(sceneWithEveryKey)).scene;
    const std::vector<std::string> tokens = jsonTokensOf(sceneWithEveryKey);
    for (std::size_t place = 0; place <= tokens.size(); ++place) {
        for (const char* comment : {"/* note */", "// note\n", "\n// note\n"}) {
            std::string text;
            for (std::size_t index = 0; index <= tokens.size(); ++index) {
                text += (index == place ? comment : "") + (index < tokens.size() ? tokens[index] : "");
            }
            const Scene scene = parse(text).scene;
            ASSERT_TRUE(scene == plain) << text;
            ASSERT_EQ(faultOfSaving(scene, commentsIn(comment)), "") << text;
        }
    }
}

TEST_F(SceneComments, AnyNumberSurviveAnywhere) {
    forRandomSeeds([&](std::uint64_t seed) {
        Dice dice(seed);
        const std::string plain =
            dice.oneIn(4) ? sceneText(randomScene(seed), registry) : std::string(sceneWithEveryKey);
        const std::string text = withRandomComments(plain, dice);
        const Scene scene = parse(text).scene;
        RC_ASSERT((scene == parse(plain).scene));
        RC_ASSERT(faultOfSaving(scene, commentsIn(text)) == "");
    });
}

TEST_F(SceneComments, NoneIsLostWhenValuesAreResetAndListsReordered) {
    forRandomSeeds([&](std::uint64_t seed) {
        Dice dice(seed);
        const std::string text = withRandomComments(sceneWithEveryKey, dice);
        Scene scene = parse(text).scene;
        scene.settings = {};
        scene.unknown = {{"x", Opaque{dice.pick<std::string>({"1", "[1, 2]", R"({"k": []})"})}}};
        std::ranges::reverse(scene.prefabs);
        scene.prefabs[1].file = {};
        scene.prefabs[2].file = {"a.json"};
        std::rotate(scene.objects.begin(), scene.objects.end() - 1, scene.objects.end());
        for (SceneObject& object : scene.objects) {
            std::ranges::reverse(object.components);
            std::ranges::reverse(object.overrides);
            object.overrides.erase(object.overrides.begin(),
                                   object.overrides.begin() + std::ssize(object.overrides) / 2);
            for (ComponentData& component : object.components) {
                component.properties.clear();
            }
        }
        RC_ASSERT(faultOfSaving(scene, commentsIn(text)) == "");
    });
}

TEST_F(SceneComments, ThoseThatStandAloneOutliveTheirNeighbours) {
    Scene scene = parse(withObjects(R"({"id": "a"}, // of a
        // enemies

        // of b
        {"id": "b"},
        {"id": "c"}, // {"id": "x",
        //  "name": "X"},
        // of d
        {"id": "d"}, {"id": "e"})"))
                      .scene;
    const auto remove = [&](const char* id) {
        std::erase_if(scene.objects, [&](const SceneObject& it) { return it.id == id; });
        return squeezed(scene);
    };
    EXPECT_EQ(remove("a"), "objects:[//enemies//ofb{id:b},{id:c},//{id:x,//name:X},//ofd{id:d},{id:e}]}");
    EXPECT_EQ(remove("b"), "objects:[//enemies{id:c},//{id:x,//name:X},//ofd{id:d},{id:e}]}");
    EXPECT_EQ(remove("c"), "objects:[//enemies//{id:x,//name:X},//ofd{id:d},{id:e}]}");
    EXPECT_EQ(remove("d"), "objects:[//enemies//{id:x,//name:X},{id:e}]}");
    EXPECT_EQ(remove("e"), "objects:[//enemies//{id:x,//name:X},]}");
}

TEST_F(SceneComments, AKeyThatIsGoneLeavesThemInItsObject) {
    Scene scene = parse(withObjects(R"({"id": "a", "components": [
        {"type": "Script", "properties": {"hp": 3 /* tough */, "speed": 1}}]})"))
                      .scene;
    eraseField(*scene.objects[0].components[0].properties[0].value.as<Fields>(), "hp");
    EXPECT_THAT(sceneText(scene, registry), HasSubstr(R"("properties": {"speed": 1 /* tough */})"));
}

TEST_F(SceneComments, APrefabsFileKeepsItsOwn) {
    const auto prefab = folder.write("coin.json", coinFile);
    const auto path = folder.write("scene.json", usesCoinFile);
    Scene scene = load(path);
    scene.prefabs[0].objects[0].enabled = false;

    ASSERT_EQ(save(scene, path), "saved");

    EXPECT_EQ(readBytes(prefab),
              std::regex_replace(coinFile, std::regex(R"("coin")"), "$&,\n      \"enabled\": false"));
    EXPECT_THAT(commentsIn(readBytes(path)), ElementsAre("/* money */"));
}

TEST_F(SceneComments, FollowAPrefabIntoTheSceneAndOutToAFile) {
    folder.write("coin.json", coinFile);
    const auto path = folder.write("scene.json", usesCoinFile);
    Scene scene = load(path);
    scene.prefabs[0].file = {};
    ASSERT_EQ(save(scene, path), "saved");
    scene = load(path);
    EXPECT_EQ(squeezed(scene), "prefabs:{/*money*///acoin//sharedCoin:[//itsroot{id:coin}//{id:glow}]},objects:[]}");

    scene.prefabs[0].file = {"moved.json"};
    ASSERT_EQ(save(scene, path), "saved");
    EXPECT_THAT(commentsIn(readBytes(path)), ElementsAre("/* money */", "// a coin", "// shared"));
    EXPECT_THAT(commentsIn(readBytes(folder.path() / "moved.json")),
                ElementsAre("// its root", R"(// {"id": "glow"})"));
}

TEST_F(SceneComments, ASavedRunHoldsThemAll) {
    folder.write("coin.json", coinFile);
    const auto path = folder.write("scene.json", usesCoinFile);
    const auto run = folder.write("elsewhere/.keep", "").parent_path() / "bug.fwrun";
    ASSERT_TRUE(saveRun({.setup = {.scene = load(path)}, .position = {}}, run, registry));

    auto opened = loadRun(run, registry);
    ASSERT_TRUE(opened);
    Scene& scene = opened->setup.scene;
    scene.folder = run.parent_path();
    scene.sandbox.clear();
    ASSERT_EQ(save(scene, run.parent_path() / "scene.json"), "saved");

    EXPECT_EQ(readBytes(run.parent_path() / "coin.json"), coinFile);
    EXPECT_THAT(commentsIn(readBytes(run.parent_path() / "scene.json")), ElementsAre("/* money */"));
}

TEST_F(SceneComments, AnObjectCanBeRidOfThem) {
    Scene scene;
    scene.objects = parse(sample("as-typed.json")).scene.objects;
    std::ranges::for_each(scene.objects, dropComments);
    EXPECT_THAT(commentsIn(sceneText(scene, registry)), ElementsAre());
}

} // namespace
} // namespace fw::test
