#include "tests/serialization/merge/merge_test.h"

namespace fw::test {
namespace {

using testing::HasSubstr;

using MergeConflict = MergeTest;

TEST_F(MergeConflict, NamesTheObjectTheFieldAndBothValuesAndMarksOnlyThatLine) {
    const auto scene = [&](const std::string& speed, const std::string& more) {
        return formatted(
            sceneOf(R"({"id": "a", "name": "Fan", "components": [{"type": "Spin", "speed": )" + speed + "}]}" + more));
    };

    const MergedFile merged = merge(scene("1", ""), scene("2.50", ""), scene("3", R"(, {"id": "b"})"));

    EXPECT_THAT(merged.conflicts,
                testing::ElementsAre(R"(object "a" (Fan), Spin: "speed" is 2.5 in ours and 3 in theirs; it was 1)"));
    EXPECT_THAT(merged.bytes, HasSubstr("<<<<<<< ours\n        {\"type\": \"Spin\", \"speed\": 2.50}\n=======\n"
                                        "        {\"type\": \"Spin\", \"speed\": 3}\n>>>>>>> theirs\n"));
    EXPECT_EQ(settledFor(Version::Ours, merged.bytes), scene("2.50", R"(, {"id": "b"})"));
}

TEST_F(MergeConflict, AValueResetToItsDefaultAgainstAnEdit) {
    expectConflict(R"({"id": "a", "scale": [2, 2, 2]})", R"({"id": "a"})", R"({"id": "a", "scale": [2, 3, 2]})",
                   R"("scale" is [1, 1, 1] in ours and [2, 3, 2] in theirs)");
}

TEST_F(MergeConflict, DeletingWhatTheOtherSideNeeds) {
    const std::string base = R"({"id": "z"}, {"id": "a"}, {"id": "k", "parent": "a"})";
    const std::string ours = R"({"id": "z"})";
    expectConflict(base, ours, R"({"id": "z"}, {"id": "a"}, {"id": "k", "parent": "a", "enabled": false})",
                   R"(object "k" is deleted in ours, but theirs changes "enabled" from true to false)");
    expectConflict(base, ours, base + R"(, {"id": "n", "parent": "a"}, {"id": "m", "parent": "n"})",
                   R"(object "a" is deleted in ours, but theirs makes it the "parent" of object "n")");
    expectConflict(base, ours, R"({"id": "a"}, {"id": "k", "parent": "a"}, {"id": "z", "parent": "k"})",
                   R"("parent" of object "z")");
    expectConflict(base, ours, base + " // Keep this.", "comments on it");
    expectConflict(base, ours, R"({"id": "z"}, {"id": "a"}, {"id": "kid", "parent": "a"})", "changes its id");
}

TEST_F(MergeConflict, ANewReferenceToADeletedObjectOrPrefab) {
    const auto conflictsOver = [&](const std::string& user) {
        return merge(sceneOf(R"("prefabs": {"P": [{}]}, "objects": [{"id": "a", "name": "A"}])"), sceneOf(""),
                     sceneOf(R"("prefabs": {"P": [{}]}, "objects": [{"id": "a", "name": "A"}, {"id": "u", )" + user +
                             "}]"))
            .conflicts;
    };
    for (const char* component : {R"({"type": "Rules", "rules": [{"on": "init", "do": "enable", "target": "a"}]})",
                                  R"({"type": "Script", "properties": {"all": [{"object": "a"}]}})",
                                  R"lua({"type": "Script", "source": "x = world.find('a')"})lua"}) {
        EXPECT_THAT(conflictsOver(std::string(R"("components": [)") + component + "]"),
                    testing::ElementsAre(HasSubstr(R"(refers to it from object "u")")));
    }
    EXPECT_THAT(conflictsOver(R"("prefab": "P")"), testing::ElementsAre(HasSubstr(R"(prefab "P" is deleted in ours)")));
    EXPECT_THAT(conflictsOver(R"("name": "a", "tags": ["a"])"), testing::IsEmpty());
}

TEST_F(MergeConflict, AReplacedObjectIsNotTakenForARenamedOne) {
    const MergedFile merged = merge(sceneOf(R"({"id": "a", "name": "Coin", "position": [1, 0, 0]})"),
                                    sceneOf(R"({"id": "b", "name": "Coin", "position": [5, 0, 0]})"),
                                    sceneOf(R"({"id": "a", "name": "Coin", "position": [1, 0, 0], "enabled": false})"));

    EXPECT_THAT(merged.conflicts, testing::ElementsAre(HasSubstr("is deleted in ours")));
}

TEST_F(MergeConflict, IdsParentsAndOrders) {
    expectConflict(R"({"id": "a"}, {"id": "b"})", R"({"id": "b"}, {"id": "a", "parent": "b"})",
                   R"({"id": "a"}, {"id": "b", "parent": "a"})", "its own ancestor");
    expectConflict("", R"({"id": "a", "name": "A"})", R"({"id": "a", "name": "B"})",
                   R"(which both sides add: "name" is "A" in ours and "B" in theirs)");
    expectConflict(R"({"id": "a"}, {"id": "k", "parent": "a"})", R"({"id": "b"}, {"id": "k", "parent": "b"})",
                   R"({"id": "c"}, {"id": "k", "parent": "c"})", R"("id" is "b" in ours and "c" in theirs)");
    expectConflict(R"({"id": "a"}, {"id": "b"}, {"id": "c"})", R"({"id": "b"}, {"id": "a"}, {"id": "c"})",
                   R"({"id": "a"}, {"id": "c"}, {"id": "b"})", "the order of the top-level objects");
}

TEST_F(MergeConflict, ComponentsRulesAndScriptLines) {
    const auto with = [](const std::string& component) { return R"({"id": "a", "components": [)" + component + "]}"; };
    const auto rule = [&](const std::string& text) {
        return with(R"({"type": "Rules", "rules": [{"on": "init", )" + text + "}]}");
    };
    const auto script = [&](const std::string& line) {
        return with(R"({"type": "Script", "source": "a = 1\n)" + line + "\"}");
    };
    expectConflict(with(""), with(R"({"type": "RigidBody", "mass": 2})"), with(R"({"type": "RigidBody", "mass": 3})"),
                   R"("mass" is 2 in ours and 3 in theirs)");
    expectConflict(rule(R"("do": "remove")"), rule(R"("do": "disable")"),
                   rule(R"("do": "remove", "keepChildren": true)"), "rule");
    expectConflict(script("b = 1"), script("b = 2"), script("b = 3"), R"(line 2: "source" is "b = 2\n" in ours)");
}

TEST_F(MergeConflict, SoundChangesThatWouldNotLoadTogether) {
    const auto scene = [](const std::string& inA, const std::string& inB) {
        return R"("prefabs": {"A": [{"id": "a")" + inA + R"(}], "B": [{"id": "b")" + inB + R"(}]}, "objects": [])";
    };
    expectConflict(scene("", ""), scene(R"(, "prefab": "B")", ""), scene("", R"(, "prefab": "A")"), "contains itself");
}

TEST_F(MergeConflict, AComponentShiftedUnderANewUseOfItsIndex) {
    const auto scene = [](const std::string& components, const std::string& overrides) {
        return R"("prefabs": {"P": [{"id": "p", "components": [)" + components +
               R"(]}]}, "objects": [{"id": "i", "prefab": "P", "overrides": [)" + overrides + "]}]";
    };
    const std::string spin = R"({"type": "Spin"})";
    const std::string faster = R"({"object": "p", "component": 0, "property": "speed", "value": 5})";
    expectConflict(scene(spin, ""), scene(R"({"type": "Spin", "speed": 1}, )" + spin, ""), scene(spin, faster),
                   R"(object "i": an override of "speed" has "component": 0 of "p")");
    const std::string longer = R"({"type": "Spin", "speed": 1}, {"type": "Mesh"})";
    expectMerged(scene(spin, ""), scene(longer, ""), scene(spin, faster), scene(longer, faster));
}

TEST_F(MergeConflict, ABrokenSideIsNotLost) {
    const std::string broken = sceneOf(R"({"id": "a", oops})");
    const std::string sound = sceneOf(R"({"id": "a", "name": "A"})");

    const MergedFile merged = merge(sceneOf(R"({"id": "a"})"), broken, sound);

    EXPECT_THAT(merged.warning, HasSubstr("ours:2:13"));
    EXPECT_EQ(settledFor(Version::Ours, merged.bytes), broken + '\n');
    EXPECT_EQ(settledFor(Version::Theirs, merged.bytes), sound + '\n');
}

} // namespace
} // namespace fw::test
