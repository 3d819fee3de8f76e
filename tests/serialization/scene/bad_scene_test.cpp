#include "core/base/limits.h"
#include "tests/serialization/scene/scene_test.h"

namespace fw::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class BadScene : public SceneFileTest {
protected:
    void expectErrors(std::initializer_list<std::pair<std::string, std::string>> objectsAndError) const {
        for (const auto& [objects, error] : objectsAndError) {
            EXPECT_THAT(errorOf(withObjects(objects)), StartsWith("a.json:" + error)) << objects;
        }
    }

    static std::string chainOf(std::size_t depth) {
        std::string objects = R"({"id": "1"})";
        for (std::size_t level = 2; level <= depth; ++level) {
            objects +=
                ",\n{\"id\": \"" + std::to_string(level) + R"(", "parent": ")" + std::to_string(level - 1) + "\"}";
        }
        return withObjects(objects);
    }
};

TEST_F(BadScene, SyntaxErrorsHaveAPlaceAndACause) {
    expectErrors({
        {R"({"id": "a" "name": "b"})", "2:12: syntax error: unexpected string literal; expected '}' or a comma"},
        {R"({"id": "ü🚪", "enabled": False})", R"(2:25: syntax error: unexpected "False")"},
        {R"({'id': 1})", R"(2:2: syntax error: unexpected "'" (JSON takes only straight double quotes))"},
        {R"({"id": "a})", "2:11: syntax error: a string has no closing quote"},
        {R"({"id": "C:\games"})", "2:12: syntax error: a backslash"},
        {"{\"id\": \"caf\xE9\"}", "2:12: this line is not UTF-8; save the file with the encoding UTF-8"},
        {R"({"position": [1e999, 0, 0]})", "2:15: this number is too large"},
        {R"({"position": [NaN, 0, 0]})", R"(2:15: syntax error: unexpected "NaN" (JSON has only finite numbers))"},
        {"```json", "2:1: syntax error: unexpected Markdown fence"},
        {"    {\n      \"id\": \"a\\q\"}", "3:16: syntax error: a backslash"},
        {R"({},,{})", "2:4: syntax error"},
    });
    EXPECT_EQ(errorOf(" \n"), "a.json:1:1: the file is empty");
    EXPECT_THAT(errorOf(withObjects("") + "\n{}"), StartsWith("a.json:4:1: syntax error"));
}

TEST_F(BadScene, EveryCutOfAFileIsAnErrorWithAPlace) {
    const std::string whole = withObjects(R"({"id": "ä", /* c */ "position": [-1.5e1, 0, 0], "enabled": true})");
    for (std::size_t length = 0; length < whole.size(); ++length) {
        EXPECT_THAT(errorOf(whole.substr(0, length)), testing::ContainsRegex("^a.json:[123]:[1-9][0-9]*: .")) << length;
    }
}

TEST_F(BadScene, ConflictMarkersAreCalledAConflict) {
    expectErrors({{"{\"id\": \"a\"},\n<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> other", "3:1: a git merge conflict"}});
}

TEST_F(BadScene, TheTreesFaultsNameTheIds) {
    expectErrors({
        {"{\"id\": \"a\"},\n{\"id\": \"a\"}", R"(3:8: duplicate id "a", first used on line 2)"},
        {R"({"id": "level"}, {"id": "a", "parent": "levle"})",
         R"(2:40: object "a": its parent "levle" is missing; did you mean "level"?)"},
        {R"({"id": "a", "parent": "b"}, {"id": "b", "parent": "a"})",
         R"(2:23: the parents form a cycle: "a" -> "b" -> "a")"},
        {R"({"id": "a", "parent": "a"})", "2:23: the parents form a cycle"},
        {R"({"id": "a#1"})", R"(2:8: the id "a#1" must not contain)"},
        {R"({"id": "$a"})", R"(2:8: the id "$a" must not start)"},
        {R"({"id": ""})", R"(2:8: the id "" must not be empty)"},
    });
}

TEST_F(BadScene, WrongTypesAndLengthsNameTheField) {
    expectErrors({
        {R"({"id": "a", "id": "b"})", R"(2:13: duplicate key "id")"},
        {R"({"id": 7})", R"(2:8: "id": expected a string, found the number 7)"},
        {R"("a")", "2:1: expected an object"},
        {R"({"id": "a", "enabled": "no"})",
         R"(2:24: object "a": "enabled": expected true or false, found the string "no")"},
        {R"({"id": "a", "scale": [1, 1]})",
         R"(2:22: object "a": "scale": expected an array of 3 numbers, found an array of 2)"},
        {R"({"id": "a", "scale": [1, "1", 1]})", R"(2:26: object "a": "scale": expected a number)"},
        {R"({"components": {}})", R"(2:16: "components": expected an array)"},
        {R"({"components": [{}]})", R"(2:17: the field "type" is missing)"},
        {R"({"components": [{"tpye": "Spin"}]})",
         R"(2:18: the field "type" is missing, but there is "tpye"; did you mean)"},
        {R"({"components": [{"type": "Spin", "speed": 1e39}]})", R"(2:43: Spin: "speed": expected a number)"},
        {R"({"components": [{"type": "Mesh", "color": "red"}]})", R"(2:43: Mesh: "color": expected a colour)"},
        {R"({"components": [{"type": "Mesh", "shape": "shpere"}]})",
         R"(2:43: Mesh: "shape": unknown value "shpere"; did you mean "sphere"?)"},
        {R"({"components": [{"type": "Probe", "calls": ["onUpdate"]}]})", R"(2:45: Probe: "calls": )"},
        {R"({"components": [{"type": "Camera"}, {"type": "Camera"}]})", "2:37: a second Camera"},
        {R"({"components": [{"type": "Spin", "id": "s"}, {"type": "X", "id": "s"}]})",
         R"(2:46: duplicate component id "s")"},
        {R"({"components": [{"type": "Rules", "rules": [{"on": "draw"}]}]})",
         R"(2:45: rule 0: the field "do" is missing)"},
        {R"({"components": [{"type": "Rules", "rules": [{"on": "draw", "do": "toggle", "if": {"every": 0}}]}]})",
         R"(2:92: rule 0: "every": expected a whole number from 1)"},
    });
    for (const std::string rate : {"0", "59.94", "1e10", "\"60\""}) {
        EXPECT_THAT(errorOf(withObjects("", R"("settings": {"frameRate": )" + rate + "},")),
                    StartsWith(R"(a.json:1:71: settings: "frameRate": expected a whole number from 1)"));
    }
}

TEST_F(BadScene, ANewerVersionIsRefusedWhateverItsObjectsHold) {
    EXPECT_THAT(errorOf(R"({"objects": [{"id": 1}], "format": "framewalk-scene", "version": 2})"),
                StartsWith("a.json:1:66: the file has version 2, which is newer"));
}

TEST_F(BadScene, OtherJsonIsNoScene) {
    EXPECT_THAT(errorOf("[]"), HasSubstr("not a Framewalk scene"));
    EXPECT_THAT(errorOf(R"({"asset": {}})"), HasSubstr("framewalk import"));
    EXPECT_THAT(errorOf(R"({"format": "framewalk-prefab", "version": 1, "objects": []})"),
                HasSubstr("it is a prefab file"));
    EXPECT_THAT(errorOf(R"({"format": "framewalk-scene", "objects": []})"), HasSubstr(R"("version" is missing)"));
    EXPECT_THAT(errorOf(R"({"format": "framewalk-scene", "version": 1})"), HasSubstr(R"("objects" is missing)"));
}

TEST_F(BadScene, APrefabHasAValidNameAndOneRoot) {
    const auto errorOfPrefab = [&](const std::string& entry) {
        return errorOf(withObjects("", "\"prefabs\": {\n" + entry + "},"));
    };

    EXPECT_THAT(errorOfPrefab(R"("A/B": [{}])"), StartsWith(R"(a.json:2:1: the prefab name "A/B" must not contain)"));
    EXPECT_THAT(errorOfPrefab(R"("A": [])"), StartsWith(R"(a.json:2:6: prefab "A": it is empty)"));
    EXPECT_THAT(errorOfPrefab(R"("A": [{"id": "x"}, {"id": "y"}])"),
                StartsWith(R"(a.json:2:20: prefab "A": a prefab has one root, but both "x" and "y")"));
    EXPECT_THAT(errorOfPrefab(R"("A": {"id": "x"})"), HasSubstr("expected an array of objects"));
}

TEST_F(BadScene, JsonMayNestExactlyToTheLimit) {
    const auto nested = [](std::size_t depth) {
        return withObjects("", R"("x": )" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + ",");
    };

    EXPECT_EQ(errorOf(nested(200)), "no error");
    EXPECT_EQ(errorOf(nested(201)), "a.json:1:249: JSON is nested deeper than the limit of 200");
    EXPECT_THAT(errorOf(std::string(100'000, '[')), HasSubstr("limit of 200"));
}

TEST_F(BadScene, AHierarchyMayGoExactlyToTheLimit) {
    EXPECT_EQ(errorOf(chainOf(1'000)), "no error");
    EXPECT_THAT(errorOf(chainOf(1'001)), testing::AllOf(StartsWith("a.json:1002:"), HasSubstr("1,000 deep")));
}

TEST_F(BadScene, TooManyObjectsAreRefusedBeforeAnyIsRead) {
    std::string objects;
    for (std::size_t count = 0; count <= limits::objects; ++count) {
        objects += "0,";
    }

    EXPECT_EQ(errorOf(withObjects(objects)), "a.json:1:56: there are more objects than the limit of 2,000,000");
}

TEST_F(BadScene, AFileThatCannotBeReadSaysWhy) {
    const auto huge = folder.write("huge.json", "");
    std::filesystem::resize_file(huge, limits::sceneFileBytes + 1);

    EXPECT_THAT(loadScene(huge, registry).error().text(),
                HasSubstr("huge.json: the file is larger than the limit of 512 MiB"));
    EXPECT_THAT(loadScene(folder.path(), registry).error().text(), HasSubstr("a folder"));
    EXPECT_THAT(loadScene(folder.path() / "none.json", registry).error().text(), HasSubstr("none.json: cannot open"));
}

} // namespace
} // namespace fw::test
