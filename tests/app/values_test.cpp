#include "tests/app/program.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class ValuesInFiles : public testing::Test {
protected:
    void writeScene(const std::string& members) {
        folder.write("scene.json", R"({"format": "framewalk-scene", "version": 1, )" + members + "}");
    }
    Outcome framewalk(const std::vector<std::string>& arguments) { return runProgram(arguments, folder.path()); }

    TempFolder folder;
};

TEST_F(ValuesInFiles, LargeIntegersAreExactFromFileToScriptToTrace) {
    folder.write("a.lua", R"(properties = {own = 1, changed = 2, float = 0.0, default = 9007199254741007}
        function init(self) print(self.own, self.changed, self.float, self.default) end
        function onEvent(self, event) if event.value then print(table.unpack(event.value)) end end)");
    writeScene(R"("prefabs": {"P": [{"id": "p", "components": [
            {"type": "Script", "file": "a.lua", "properties": {"own": 9007199254740993, "float": 9007199254740995}},
            {"type": "Rules", "rules": [{"on": "init", "do": "send", "event": "e", "value": [1, 2, -9007199254740997]}]}]}]},
        "objects": [{"id": "a", "prefab": "P", "overrides": [
            {"object": "p", "component": 0, "property": "properties", "value": {"changed": 9223372036854775807}}]}])");
    folder.write("input.jsonl",
                 R"({"frame": 2, "do": "send", "target": "a", "event": "e", "value": [9007199254740999]})");
    ASSERT_EQ(framewalk({"fmt", "scene.json"}).status, 0);

    const Outcome run = framewalk({"run", "scene.json", "--frames", "2", "--input", "input.jsonl", "--trace", "-"});
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.err, HasSubstr("9007199254740993\t9223372036854775807\t9007199254740995\t9007199254741007"));
    EXPECT_THAT(run.err, HasSubstr("1\t2\t-9007199254740997"));
    EXPECT_THAT(run.err, HasSubstr("9007199254740999"));
    EXPECT_THAT(run.out, HasSubstr(R"("value":[1, 2, -9007199254740997])"));
    EXPECT_THAT(run.out, HasSubstr(R"("value":[9007199254740999])"));
}

TEST_F(ValuesInFiles, CheckSeesWhatScriptFilesShare) {
    folder.write("lib.lua", "_G.Cfg = {speed = 3}");
    folder.write("user.lua", "local speed = Cfg.speed");
    const std::string lib = R"({"id": "lib", "components": [{"type": "Script", "file": "lib.lua"}]})";
    const std::string user = R"({"id": "user", "components": [{"type": "Script", "file": "user.lua"}]})";
    writeScene(R"("objects": [)" + lib + "," + user + "]");
    EXPECT_EQ(framewalk({"check", "scene.json"}).status, 0);

    writeScene(R"("objects": [)" + user + "," + lib + "]");
    const Outcome checked = framewalk({"check", "scene.json"});
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.err + checked.out, HasSubstr("user.lua:1"));
}

TEST_F(ValuesInFiles, AnOverflowAtLoadNamesTheObject) {
    writeScene(R"("objects": [{"id": "p", "scale": [1e30, 1e30, 1e30]},
                              {"id": "far", "parent": "p", "position": [1e30, 0, 0]}, {"id": "below", "parent": "far"}])");
    const Outcome run = framewalk({"run", "scene.json", "--frames", "0"});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr(R"(the world transform of "far" is too large)"));
    EXPECT_THAT(run.err, Not(HasSubstr("below")));
}

TEST_F(ValuesInFiles, AnOverflowThatNothingInTheRunUsesFailsStateAndRender) {
    writeScene(R"("objects": [{"id": "p", "scale": [1e30, 1, 1]}, {"id": "far", "parent": "p", "components": [
        {"type": "Mesh"}, {"type": "Rules", "rules": [{"on": "update", "do": "move", "position": [1e30, 0, 0]}]}]}])");
    for (const Outcome& outcome : {framewalk({"run", "scene.json", "--frames", "1", "--state", "-"}),
                                   framewalk({"render", "scene.json", "--frame", "1", "-o", "a.png"})}) {
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(R"(the world transform of "far" is too large)"));
        EXPECT_EQ(outcome.out, "");
    }
}

TEST_F(ValuesInFiles, AScriptCanDrawUpToTheLimitOfShapesWhichIsThenNamed) {
    folder.write("a.lua", R"(function draw()
        for i = 1, 999999 + world.frame() do world.drawLine(vec(i, 0, 0), vec(i, 1, 0), "#ff0000") end end)");
    writeScene(R"("objects": [{"id": "a", "components": [{"type": "Script", "file": "a.lua"}]}])");
    const Outcome run = framewalk({"run", "scene.json", "--frames", "2"});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, testing::ContainsRegex("frame 2, .*a.lua:2: .*limit of 1,000,000 shapes drawn in one pass"));
}

} // namespace
} // namespace fw::test
