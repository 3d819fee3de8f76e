#include "tests/serialization/scene/scene_test.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using LoadScene = SceneFileTest;

constexpr std::string_view wellSavedScene = R"({
  "format": "framewalk-scene",
  "version": 1,
  "objects": [
    {
      "id": "дверь",
      "name": "扉 🚪 <b>x</b>&y, ] // \"z\"",
      "position": [1.5, 0, -2]
    }
  ]
}
)";

std::string withLineBreaks(std::string_view text, std::string_view lineBreak) {
    std::string changed;
    for (const char letter : text) {
        changed += letter == '\n' ? lineBreak : std::string_view(&letter, 1);
    }
    return changed;
}

template <class Unit>
std::string inWideUnits(const std::basic_string<Unit>& text, bool bigEndian) {
    std::string bytes;
    for (const Unit unit : text) {
        for (std::size_t index = 0; index < sizeof(Unit); ++index) {
            bytes += static_cast<char>(unit >> (8 * (bigEndian ? sizeof(Unit) - 1 - index : index)));
        }
    }
    return bytes;
}

TEST_F(LoadScene, ReadsEveryFieldOfAnObject) {
    const Scene scene = parse(withObjects(R"({"id": "a"},
        {"id": "b", "name": "Chest", "parent": "a", "enabled": false, "position": [1, 2, 3], "rotation": [0, 370, 0],
         "scale": [2, 2, -2], "components": [{"type": "Spin", "id": "s", "speed": 0.1}]})"))
                            .scene;

    SceneObject chest;
    chest.id = "b";
    chest.name = "Chest";
    chest.parent = "a";
    chest.enabled = false;
    chest.transform = {{1, 2, 3}, {0, 370, 0}, {2, 2, -2}};
    chest.components = {{"Spin", "s", {{"speed", 0.1}}}};
    ASSERT_EQ(scene.objects.size(), 2U);
    EXPECT_EQ(scene.objects[1], chest);
}

TEST_F(LoadScene, ReadsTheSettings) {
    const Settings settings =
        parse(withObjects("", R"("settings": {"frameRate": 30.0, "fixedRate": 1e2, "maxFixedSteps": 2,
        "gravity": [0, 0, 1], "seed": 9007199254740993, "flat": true, "room": {"min": [0, 0, 0], "max": [4, 5, 6]}},)"))
            .scene.settings;

    EXPECT_EQ(settings, (Settings{30, 100, 2, {0, 0, 1}, 9007199254740993, Room{DVec3(0), {4, 5, 6}, {}}, true, {}}));
}

TEST_F(LoadScene, SortsIntoSceneOrderWithSiblingsAsListed) {
    const Scene scene = parse(withObjects(R"({"id": "leaf", "parent": "z"}, {"id": "z", "parent": "b"}, {"id": "b"},
        {"id": "a", "parent": null}, {"id": "y", "parent": "b"})"))
                            .scene;

    std::vector<std::string> ids;
    for (const SceneObject& object : scene.objects) {
        ids.emplace_back(object.id);
    }
    EXPECT_THAT(ids, ElementsAre("b", "z", "leaf", "y", "a"));
}

TEST_F(LoadScene, MakesUpIdsThatAreFree) {
    const Scene scene = parse(withObjects(R"({"name": "First"}, {"id": "object1"}, {})")).scene;

    EXPECT_EQ(scene.objects[0].id, "object2");
    EXPECT_EQ(scene.objects[0].name, "First");
    EXPECT_EQ(scene.objects[2].id, "object3");
}

TEST_F(LoadScene, TakesEveryEncodingAndLineBreak) {
    const std::string plain(wellSavedScene);
    const std::filesystem::path converter(std::u8string(plain.begin(), plain.end()));
    std::vector<std::string> variants{plain, "\xEF\xBB\xBF" + plain, withLineBreaks(plain, "\r\n"),
                                      withLineBreaks(plain, "\r")};
    for (const bool bigEndian : {false, true}) {
        EXPECT_THAT(errorOf(inWideUnits(converter.u16string(), bigEndian)),
                    HasSubstr("UTF-16 without a byte order mark has; save the file with the encoding UTF-8"));
        variants.push_back(inWideUnits(u"\uFEFF" + converter.u16string(), bigEndian));
        variants.push_back(inWideUnits(U"\uFEFF" + converter.u32string(), bigEndian));
    }

    for (const std::string& variant : variants) {
        EXPECT_EQ(formatted(variant), plain);
        EXPECT_TRUE(parse(variant).warnings.empty());
    }
}

TEST_F(LoadScene, TakesCommentsTrailingCommasEscapesAndAnyKeyOrder) {
    const std::string text = R"(// A level, [1,]
{"objects": [{"position": [1.5, 0, -2,], /* "x": 1, } */ "name": "\u6249 \ud83d\udeaa <b>x<\/b>&y, ] // \"z\"",
              "\u0069d": "дверь", // the door
 },], "version": 1.0, "format": "framewalk-scene",})";

    EXPECT_TRUE(parse(text).scene == parse(std::string(wellSavedScene)).scene);
    EXPECT_TRUE(parse(text).warnings.empty());
}

TEST_F(LoadScene, AZeroByteEndsALineCommentAsALineBreakDoes) {
    std::string text = withObjects(R"({"id": // "x"~ "a", "name": // y~"door"})");
    std::ranges::replace(text, '~', '\0');
    const SceneObject object = parse(text).scene.objects.at(0);
    EXPECT_EQ(object.id + " " + object.name, "a door");
}

TEST_F(LoadScene, SuggestsTheNameThatWasMeant) {
    const auto loaded = parse(withObjects(R"({"id": "a", "postion": [1, 2, 3], "components": [
{"type": "Mseh"},
{"type": "Mesh", "colour": "#ff0000"},
{"type": "Rules", "rules": [{"on": "update", "do": "remove", "tagret": "a", "if": {"frmae": 1}}]}]})",
                                          R"("$schema": "scene.schema.json", "settings": {"framerate": 30}, )"));

    EXPECT_THAT(
        textsOf(loaded.warnings),
        ElementsAre(
            R"(a.json:1:90: settings: unknown field "framerate" is ignored; did you mean "frameRate"?)",
            R"(a.json:2:13: object "a": unknown field "postion" is ignored; did you mean "position"?)",
            R"(a.json:3:10: object "a": unknown component type "Mseh" is kept, but does nothing; did you mean "Mesh"?)",
            R"(a.json:4:18: object "a", Mesh: unknown field "colour" is ignored; did you mean "color"?)",
            HasSubstr(R"(5:62: object "a", rule 0: unknown field "tagret" is ignored; did you mean "target"?)"),
            HasSubstr(R"(did you mean "frame"?)")));
}

TEST_F(LoadScene, ReadsBackslashesInAPathAsSlashes) {
    const auto loaded = parse(withObjects(R"({"components": [{"type": "Mesh", "file": "art\\door.glb"}]})"));

    EXPECT_EQ(loaded.scene.objects[0].components[0].properties, (Fields{{"file", FilePath{"art/door.glb"}}}));
    EXPECT_EQ(loaded.warnings.size(), 1U);
}

TEST_F(LoadScene, LeavesRulesThatWillBeRefusedToTheRun) {
    const auto loaded = parse(withObjects(R"({"components": [{"type": "Rules", "rules": [
        {"on": "update", "do": "removeNow", "target": "nobody"}, {"on": "init", "do": "send", "event": "ready"},
        {"on": "init", "do": "setAlarm", "slot": 12, "frames": -1}, {"on": "init", "do": "spawn", "prefab": "None"}]}]})"));

    EXPECT_EQ(loaded.scene.objects[0].components[0].properties[0].value.as<RuleList>()->size(), 4U);
    EXPECT_TRUE(loaded.warnings.empty());
}

TEST_F(LoadScene, CountsWarningsThatRepeatOrAreTooMany) {
    std::string alike;
    std::string various;
    for (int count = 0; count < 1'200; ++count) {
        alike += R"({"hue": 1, "components": [{"type": "Future"}]},)";
        various += R"({"tag)" + std::to_string(count) + R"(": 1},)";
    }

    EXPECT_THAT(
        textsOf(parse(withObjects(alike)).warnings),
        ElementsAre(R"(a.json:2:2: unknown field "hue" is ignored (and 1,199 more like it))", HasSubstr("Future")));
    EXPECT_EQ(parse(withObjects(various)).warnings.back().text(), "a.json: 200 more problems are not listed");
}

} // namespace
} // namespace fw::test
