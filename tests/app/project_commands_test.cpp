#include "tests/app/program.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class ProjectCommands : public testing::Test {
protected:
    ProjectCommands() {
        writeProject(R"("version": 1, "name": "Arena", "start": "scenes/title.json")");
        writeScene("scenes/title.json", R"({"id": "music", "persistent": true},
            {"id": "menu", "components": [{"type": "Script", "file": "../scripts/menu.lua"}]})");
        writeScene("scenes/levels/one.json", R"({"id": "hero", "components": [{"type": "Rules", "rules": [
            {"on": "update", "do": "disable", "target": "music"}]}]})");
        folder.write("my game/lib/levels.lua", R"(return {first = "scenes/levels/one.json"})");
        folder.write("my game/scripts/menu.lua", R"(local levels = require("lib.levels")
            function update(self) world.loadScene(levels.first) end)");
    }

    void writeProject(const std::string& members) {
        folder.write("my game/framewalk.json", R"({"format": "framewalk-project", )" + members + "}");
    }
    void writeScene(const std::string& name, const std::string& objects) {
        folder.write("my game/" + name, R"({"format": "framewalk-scene", "version": 1, "objects": [)" + objects + "]}");
    }
    [[nodiscard]] Outcome framewalk(const std::vector<std::string>& arguments) const {
        return runProgram(arguments, folder.path());
    }

    TempFolder folder;
};

TEST_F(ProjectCommands, AProjectsFileOrFolderStandsForItsStartScene) {
    const Outcome scene = framewalk({"run", "my game/scenes/title.json", "--frames", "3", "--state", "-"});
    ASSERT_EQ(scene.status, 0) << scene.err;
    EXPECT_THAT(scene.out, testing::AllOf(HasSubstr(R"("hero")"), HasSubstr(R"("music")"), Not(HasSubstr("menu"))));
    for (const char* project : {"my game", "my game/", "my game/framewalk.json"}) {
        EXPECT_EQ(framewalk({"run", project, "--frames", "3", "--state", "-"}).out, scene.out) << project;
    }
    EXPECT_EQ(runProgram({"run", "framewalk.json", "--frames", "3", "--state", "-"}, folder.path() / "my game").out,
              scene.out);
    EXPECT_EQ(framewalk({"analyze", "my game", "--frames", "5"}).status, 0);
    EXPECT_EQ(framewalk({"races", "my game", "--frames", "5"}).status, 0);
}

TEST_F(ProjectCommands, AProjectsFileMayBeSavedAsPeopleDo) {
    folder.write("my game/framewalk.json", "\xEF\xBB\xBF// Ours\r\n{\"start\": \"scenes\\\\title.json\",\r\n"
                                           "\"version\": 1, \"format\": \"framewalk-project\",}\r\n");
    EXPECT_EQ(framewalk({"run", "my game", "--frames", "3"}).status, 0);
}

TEST_F(ProjectCommands, ABadProjectsFileIsRefusedWithItsCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("version": 2, "start": "a.json")", "framewalk.json:1:44: error: the project is of a newer version"},
        {R"("version": 1)", R"("start")"},
        {R"("version": 1, "start": "../a.json")", "not a path inside the project's folder"},
        {R"("version": 1, "start": "gone.json")", R"(its start scene "gone.json" is not there)"}};
    for (const auto& [members, cause] : cases) {
        writeProject(members);
        const Outcome run = framewalk({"run", "my game", "--frames", "1"});
        EXPECT_EQ(run.status, 1) << members;
        EXPECT_THAT(run.err, HasSubstr(cause));
        EXPECT_EQ(framewalk({"check", "my game"}).status, 1) << members;
    }
}

TEST_F(ProjectCommands, CheckKnowsThePersistentObjectsOfOtherScenes) {
    for (const char* operand : {"my game", "my game/scenes/levels/one.json"}) {
        const Outcome checked = framewalk({"check", "--strict", operand});
        EXPECT_EQ(checked.status, 0);
        EXPECT_EQ(checked.out, "");
    }
}

TEST_F(ProjectCommands, CheckCoversFilesThatTheStartSceneNeverReaches) {
    writeScene("scenes/spare.json", R"({"id": "a", "parent": "nobody"})");
    folder.write("my game/prefabs/coin.json", R"({"objects": [{"id": "coin", "components": [
        {"type": "Script", "file": "gone.lua"}]}], "format": "framewalk-prefab", "version": 1})");
    folder.write("my game/lib/unused.lua", "\nreturn {");
    folder.write("my game/.git/broken.lua", "return {");
    folder.write("my game/data.json", "not ours");
    const Outcome checked = framewalk({"check", "my game"});
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.out,
                testing::AllOf(HasSubstr("my game/scenes/spare.json:1:"), HasSubstr("my game/prefabs/coin.json:2:"),
                               HasSubstr("my game/lib/unused.lua:2")));
    EXPECT_THAT(checked.err, HasSubstr("3 errors and 0 warnings in 8 files"));
}

TEST_F(ProjectCommands, CheckListsAFaultOfASharedFileOnce) {
    folder.write("my game/scripts/menu.lua", "function update(");
    folder.write("my game/coin.json",
                 R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "coin", "colour": 1}]})");
    for (const std::string name : {"a", "b"}) {
        folder.write("my game/" + name + ".json",
                     R"({"format": "framewalk-scene", "version": 1, "prefabs": {"Coin": "coin.json"},
            "objects": [{"id": ")" +
                         name + R"(", "components": [{"type": "Script", "file": "scripts/menu.lua"}]}]})");
    }
    const Outcome checked = framewalk({"check", "my game"});
    EXPECT_THAT(checked.err, HasSubstr("1 error and 1 warning")) << checked.out;
}

} // namespace
} // namespace fw::test
