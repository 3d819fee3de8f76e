#include "serialization/scene/check_file.h"
#include "tests/serialization/scene/scene_test.h"

namespace fw::test {
namespace {

using testing::HasSubstr;
using CheckFile = SceneFileTest;

TEST_F(CheckFile, ListsEveryProblemOnceInTheOrderOfTheText) {
    const auto path = folder.write("a.json", withObjects(R"({"id": "b", "parent": "a", "scale": 2},
{"id": "a", "colour": 1},
{"id": "a"},
{"id": "c", "parent": "nobody"},
{"id": "d", "parent": "e"}, {"id": "e", "parent": "d"},
{"id": "f", "components": [{"type": "Rules", "rules": [{"on": "init", "do": "remove", "target": "ghost"}]}]})"));

    EXPECT_THAT(
        textsOf(checkSceneFile(path, registry)),
        testing::ElementsAre(HasSubstr(":2:37: object \"b\": \"scale\""),
                             HasSubstr(":3:13: object \"a\": unknown field"), HasSubstr(":4:8: duplicate id"),
                             HasSubstr(":5:23: object \"c\": its parent"), HasSubstr(":6:23: the parents form a cycle"),
                             HasSubstr(R"(:7:97: object "f", rule 0: "target" names the missing object "ghost")")));
}

TEST_F(CheckFile, PointsIntoScriptFilesAndPrefabFiles) {
    folder.write("door.lua", "local a = 1\nlocal b = = 2\n");
    folder.write("parts/p.json", R"({"format": "framewalk-prefab", "version": 1, "objects": [
{"components": [{"type": "Mesh", "file": "none.glb"}]}]})");
    const auto path = folder.write("a.json", withObjects(R"({"components": [{"type": "Script", "file": "door.lua"}]})",
                                                         R"("prefabs": {"P": "parts/p.json"},)"));

    EXPECT_THAT(textsOf(checkSceneFile(path, registry)),
                testing::UnorderedElementsAre(HasSubstr("/door.lua:2:1: "), HasSubstr("/parts/p.json:2:42: ")));
}

TEST_F(CheckFile, TheExamplesAreClean) {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(sourceFolder() / "resources" / "examples")) {
        if (entry.path().extension() == ".json" && entry.path().filename() != "index.json") {
            EXPECT_THAT(textsOf(checkSceneFile(entry.path(), registry)), testing::IsEmpty());
            ++count;
        }
    }
    EXPECT_GT(count, 0);
}

} // namespace
} // namespace fw::test
