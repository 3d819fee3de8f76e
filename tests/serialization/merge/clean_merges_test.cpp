#include "tests/serialization/merge/merge_test.h"

namespace fw::test {
namespace {

using testing::HasSubstr;

class CleanMerge : public MergeTest {
protected:
    static std::string with(const std::string& components) {
        return R"({"id": "a", "components": [)" + components + "]}";
    }
};

TEST_F(CleanMerge, EachSideAddsAnObject) {
    expectMerged(R"({"id": "a"})", R"({"id": "a"}, {"id": "b"})", R"({"id": "a"}, {"id": "c"})",
                 R"({"id": "a"}, {"id": "b"}, {"id": "c"})", false);
    expectMerged(R"({"id": "a"}, {"id": "z"})", R"({"id": "a"}, {"id": "k", "parent": "a"}, {"id": "z"})",
                 R"({"id": "a"}, {"id": "m"}, {"id": "z"})",
                 R"({"id": "a"}, {"id": "k", "parent": "a"}, {"id": "m"}, {"id": "z"})");
    expectMerged("", R"({"id": "a"}, {"id": "b"})", R"({"id": "n"}, {"id": "b"})",
                 R"({"id": "a"}, {"id": "n"}, {"id": "b"})", false);
}

TEST_F(CleanMerge, FieldsOfOneObjectKeepTheirSpelling) {
    expectMerged(R"({"id": "a", "enabled": true, "scale": [2, 2, 2], "own": {"x": 1, "y": 1}})",
                 R"({"id": "a", "position": [1.50, 0, 0], "scale": [2.0, 2, 2], "own": {"x": 2, "y": 1}})",
                 R"({"id": "a", "enabled": false, "scale": [3, 3, 3e0], "own": {"x": 1, "y": 9007199254740993}})",
                 R"({"id": "a", "enabled": false, "position": [1.50, 0, 0], "scale": [3, 3, 3e0],
                     "own": {"x": 2, "y": 9007199254740993}})");
}

TEST_F(CleanMerge, AMoveGoesWithAnEdit) {
    const std::string base = R"({"id": "a"}, {"id": "b"}, {"id": "c"})";
    expectMerged(base, R"({"id": "c"}, {"id": "a"}, {"id": "b"})",
                 R"({"id": "a"}, {"id": "b"}, {"id": "c", "name": "C"}, {"id": "d"})",
                 R"({"id": "c", "name": "C"}, {"id": "a"}, {"id": "b"}, {"id": "d"})");
    expectMerged(base, R"({"id": "b"}, {"id": "c"}, {"id": "a", "parent": "c"})",
                 R"({"id": "a", "name": "A"}, {"id": "k", "parent": "a"}, {"id": "c"})",
                 R"({"id": "c"}, {"id": "a", "name": "A", "parent": "c"}, {"id": "k", "parent": "a"})");
    expectMerged(base + R"(, {"id": "d"})", R"({"id": "b"}, {"id": "a"}, {"id": "c"}, {"id": "d"})",
                 R"({"id": "a"}, {"id": "b"}, {"id": "d"}, {"id": "c"})",
                 R"({"id": "b"}, {"id": "a"}, {"id": "d"}, {"id": "c"})");
}

TEST_F(CleanMerge, EditsAndReferencesFollowANewId) {
    const auto theirs = [](const std::string& id) {
        return R"("accepted": [{"code": "race", "objects": [")" + id + R"("], "reason": "r"}], "objects": [
            {"id": ")" +
               id + R"(", "name": "Door", "position": [1, 0, 0]}, {"id": "new", "parent": ")" + id + R"(",
            "components": [{"type": "Rules", "rules": [{"on": "init", "do": "send", "target": ")" +
               id + R"(",
                            "event": "x7", "value": [{"object": ")" +
               id + R"(/knob"}]}]}]}])";
    };
    expectMerged(R"({"id": "x7", "name": "Door"}, {"id": "old", "parent": "x7"})",
                 R"({"id": "door", "name": "Door"}, {"id": "old", "parent": "door"})", theirs("x7"), theirs("door"));
}

TEST_F(CleanMerge, ObjectsWithoutIdsGoByTheirContent) {
    const MergedFile merged = merge(sceneOf(R"({"name": "A"}, {"name": "B"})"),
                                    sceneOf(R"({"name": "N"}, {"name": "A"}, {"name": "B", "enabled": false})"),
                                    formatted(sceneOf(R"({"name": "A"}, {"name": "B", "scale": [2, 2, 2]})")));

    EXPECT_EQ(formatted(merged.bytes), formatted(sceneOf(R"({"name": "N"}, {"id": "object1", "name": "A"},
        {"id": "object2", "name": "B", "enabled": false, "scale": [2, 2, 2]})")));
}

TEST_F(CleanMerge, AnInsertedComponentDoesNotShiftAnEdit) {
    const std::string first = R"({"type": "Script", "file": "a.lua"})";
    const std::string second = R"({"type": "Script", "file": "b.lua", "properties": {)";
    const std::string added = R"({"type": "Script", "file": "n.lua"}, {"type": "Foreign", "k": [1]}, )";
    expectMerged(with(first + ", " + second + R"("hp": 1}})"), with(added + first + ", " + second + R"("hp": 2}})"),
                 with(second + R"("hp": 1, "speed": 3}})"), with(added + second + R"("hp": 2, "speed": 3}})"));
    expectMerged(with(R"({"type": "Spin"})"), with(R"({"type": "Mesh"}, {"type": "Spin", "disabled": true})"),
                 with(R"({"type": "Spin", "speed": 5})"),
                 with(R"({"type": "Mesh"}, {"type": "Spin", "disabled": true, "speed": 5})"));
    expectMerged(with(R"({"type": "Foreign", "a": 1, "b": 1})"), with(R"({"type": "Foreign", "a": 2, "b": 1})"),
                 with(R"({"type": "Foreign", "a": 1})"), with(R"({"type": "Foreign", "a": 2})"));
}

TEST_F(CleanMerge, RulesTagsAndScriptLines) {
    const auto object = [](const std::string& tags, const std::string& rules, const std::string& source) {
        return R"({"id": "a", "tags": [)" + tags + R"(], "components": [{"type": "Rules", "rules": [)" + rules +
               R"(]}, {"type": "Script", "source": ")" + source + "\"}]}";
    };
    const std::string added = R"({"on": "init", "do": "disable"}, )";
    const std::string rule = R"({"on": "update", "do": "setAlarm", )";
    expectMerged(
        object(R"("x", "y")", rule + R"("slot": 1, "frames": 1})", R"(a = 1\nb = 1\nc = 1)"),
        object(R"("y")", added + rule + R"("slot": 2, "frames": 1})", R"(a = 2\nb = 1\nc = 1)"),
        object(R"("x", "y", "z")", rule + R"("slot": 1, "frames": 9})", R"(a = 1\nb = 1\nc = 1\nd = \"é\")"),
        object(R"("y", "z")", added + rule + R"("slot": 2, "frames": 9})", R"(a = 2\nb = 1\nc = 1\nd = \"é\")"));
}

TEST_F(CleanMerge, SettingsPrefabsAndOverrides) {
    const auto scene = [](const std::string& settings, const std::string& root, const std::string& properties) {
        const std::string overrides =
            R"({"object": "p", "component": 0, "property": "properties", "value": {)" + properties + "}}";
        return R"("settings": {)" + settings + R"(}, "prefabs": {"P": [{"id": "p", )" + root +
               R"("components": [{"type": "Script"}]}]}, "objects": [{"id": "i", "prefab": "P", "overrides": [)" +
               (properties.empty() ? "" : overrides) + "]}]";
    };
    expectMerged(scene("", "", ""), scene(R"("seed": 4)", R"("name": "N", )", R"("a": 1)"),
                 scene(R"("flat": true)", R"("enabled": false, )", R"("b": 2)"),
                 scene(R"("seed": 4, "flat": true)", R"("name": "N", "enabled": false, )", R"("a": 1, "b": 2)"), false);
}

TEST_F(CleanMerge, CommentsOfBothSidesStayInPlaceAndOnlyOnce) {
    const MergedFile merged =
        merge(withObjects("// Enemies\n\n{\"id\": \"a\"}, // Old\n{\"id\": \"b\", \"scale\": [1, 2, 3]}"),
              withObjects("// Enemies\n\n{\"id\": \"o\"},\n{\"id\": \"a\"},\n"
                          "// Ours\n{\"id\": \"b\", \"scale\": [1, /* tall */ 2, 3]} // End"),
              withObjects("// Enemies\n\n{\"id\": \"t\"},\n{\"id\": \"a\"}, // Old\n"
                          "/* Theirs */\n{\"id\": \"b\", \"scale\": [4, 2, 3]},\n{\"id\": \"c\"}"));

    EXPECT_EQ(merged.bytes,
              withObjects("// Enemies\n\n{\"id\": \"o\"},\n{\"id\": \"t\"},\n{\"id\": \"a\"},\n// Ours\n/* Theirs */\n"
                          "{\"id\": \"b\", \"scale\": /* tall */ [4, 2, 3]}, // End\n{\"id\": \"c\"}"));
}

TEST_F(CleanMerge, AFileThatBothAddedHasNoBase) {
    const MergedFile merged = merge("", sceneOf(R"({"id": "a"}, {"id": "b"})"), sceneOf(R"({"id": "a"}, {"id": "c"})"));

    EXPECT_EQ(formatted(merged.bytes), formatted(sceneOf(R"({"id": "a"}, {"id": "b"}, {"id": "c"})")));
}

TEST_F(CleanMerge, EncodingsAndLineBreaksMakeNoDifference) {
    const std::string base = sceneOf(R"({"id": "a"})");
    const std::string ours = sceneOf(R"({"id": "a", "name": "A",},)");
    const std::string theirs = sceneOf(R"({"\u0069d": "a", "enabled": false})");
    const std::string expected = formatted(sceneOf(R"({"id": "a", "name": "A", "enabled": false})"));
    std::string wide = "\xFF\xFE";
    std::string windows = "\xEF\xBB\xBF";
    for (const char letter : ours) {
        wide += {letter, '\0'};
        windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    }

    for (const std::string& variant : {ours, wide, windows}) {
        EXPECT_EQ(formatted(merge(base, variant, theirs).bytes), expected);
    }
    EXPECT_THAT(merge(base, windows, theirs).bytes, HasSubstr("\r\n"));
}

TEST_F(CleanMerge, OtherFilesAreMergedByLines) {
    const MergedFile merged = merge("[1,\n2,\n3]\n", "[0,\n2,\n3]\n", "[1,\n2,\n4]\n");

    EXPECT_EQ(merged.bytes, "[0,\n2,\n4]\n");
    EXPECT_EQ(merged.warning, "");
}

} // namespace
} // namespace fw::test
