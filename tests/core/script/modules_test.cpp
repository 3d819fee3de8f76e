#include "core/base/value_text.h"
#include "core/check/project_names.h"
#include "core/scene/script_data.h"
#include "core/script/script_info.h"
#include "core/script/script_system.h"
#include "tests/core/debug/debug_scenes.h"
#include "tests/core/script/script_project.h"

namespace fw::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using LuaModules = ScriptProject;

constexpr const char* scoreModule = R"(local calls = 0
local score = {total = 0}
function score.add(points)
  calls = calls + 1
  score.total = score.total + points
  best = points
end
return score)";

TEST_F(LuaModules, RunOnceWithGlobalsOfTheirOwn) {
    write("lib/count.lua", "\xEF\xBB\xBFprint('ran', ...)\r\nn = 0\r\nreturn function() n = n + 1 return n end");
    write("quiet.lua", "x = 1");
    ScriptRun run(running({"local count = require('lib.count') function init() print(count(), n) end",
                           "function init() print(require('lib/count')(), require 'quiet') end"}));
    EXPECT_THAT(run.through(1).logs, ElementsAre("ran\tlib.count", "1\tnil", "2\ttrue"));
    EXPECT_THAT(run.problems, IsEmpty());
}

TEST_F(LuaModules, FailAtTheirOwnLineForEveryRequirer) {
    for (const std::string fault : {"error('no')", "x = = 1", "world.frame()", "error({})", "x = 'caf\xE9'"}) {
        write("bad.lua", "print('ran')\n" + fault);
        write("outer.lua", "\n\n\nreturn require('bad')");
        ScriptRun run(running({"function update() require('bad') end", "function update() require('outer') end",
                               "function update() require('bad')\n end"}));
        EXPECT_EQ(run.through(2).problems, Lines(3, "../bad.lua:2 script-error")) << fault;
        EXPECT_THAT(run.texts, Each(run.texts.at(0)));
        EXPECT_LE(run.logs.size(), 1U);
    }
}

TEST_F(LuaModules, MayBlameTheirCallerAndHaveLongNames) {
    const std::string name(70, 'n');
    write(name + ".lua", "return function(level)\nerror('no', level) end");
    const std::string call = "local refuse = require('" + name + "')\n\nfunction init() world.start(function() refuse(";
    ScriptRun run(running({call + "1) end) end", call + "2) end) end"}));
    EXPECT_THAT(run.through(0).problems, ElementsAre("../" + name + ".lua:2 script-error", "b[0]:3 script-error"));
    EXPECT_THAT(run.texts, Each("no"));
}

TEST_F(LuaModules, AChainThatIsTooDeepFailsAlone) {
    for (int link = 0; link < 150; ++link) {
        write("m" + std::to_string(link) + ".lua", "require('m" + std::to_string(link + 1) + "')");
    }
    ScriptRun run(running({"require('m0')", "function init() print(world.frame()) end"}));
    EXPECT_THAT(run.through(0).texts, ElementsAre(HasSubstr("overflow")));
    EXPECT_THAT(run.logs, ElementsAre("0"));
}

TEST_F(LuaModules, AreMetered) {
    write("spin.lua", "\nwhile true do ('x'):rep(1e5):upper() end");
    ScriptRun run(running({"require('spin')", "function init() print((pcall(require, 'spin'))) end"}));
    EXPECT_THAT(run.through(0).problems, ElementsAre("../spin.lua:2 script-error"));
    EXPECT_THAT(run.texts, ElementsAre(HasSubstr("endless loop")));
    EXPECT_THAT(run.logs, ElementsAre("false"));
}

TEST_F(LuaModules, RefuseACycleAndNameIt) {
    write("a.lua", "require('lib.b')");
    write("lib/b.lua", "\nrequire('a')");
    write("ping.lua", "return {call = function() return require('pong').name end}");
    write("pong.lua", "require('ping') return {name = 'pong'}");
    ScriptRun run(running({"require('a')", "print(require('ping').call())"}));
    EXPECT_THAT(run.through(0).problems, ElementsAre("../lib/b.lua:2 script-error"));
    EXPECT_THAT(run.texts, ElementsAre(HasSubstr("a -> lib.b -> a")));
    EXPECT_THAT(run.logs, ElementsAre("pong"));
}

TEST_F(LuaModules, StayInsideTheProject) {
    const auto outside = folder_.write("outside.lua", "print('ran')");
    write(".hidden/x.lua", "print('ran')");
    write("notes.txt", "print('ran')");
    const auto game = folder_.path() / "game";
    std::filesystem::create_symlink(outside, game / "link.lua");
    std::filesystem::create_symlink(game / "notes.txt", game / "notes.lua");
    std::filesystem::create_directory_symlink(folder_.path(), game / "up");
    for (const std::string& name : Lines{"../outside", "..outside", (folder_.path() / "outside").string(), ".hidden.x",
                                         "link", "up.outside", "notes", "", "a\\0b", "..\\\\outside", "missing"}) {
        ScriptRun run(running({"\nrequire('" + name + "')"}));
        EXPECT_THAT(run.through(0).problems, ElementsAre("a[0]:2 script-error")) << name;
        EXPECT_THAT(run.texts, ElementsAre(testing::StartsWith("cannot require"))) << name;
        EXPECT_THAT(run.logs, IsEmpty()) << name;
    }
}

TEST_F(LuaModules, MayDeclareAScriptsProperties) {
    write("base.lua", "return {speed = 2, path = list('number', 1)}");
    const std::string source =
        "properties = require('base') function init(self) table.insert(self.path, 0) print(#self.path) end";
    const Scene scene = running({source, source});
    EXPECT_THAT(ScriptRun(scene).through(0).logs, ElementsAre("2", "2"));
    const auto info = describeScript(source, "a.lua", ModuleFiles{SceneFolder(scene)});
    EXPECT_EQ(info->properties, (Fields{{"path", ValueList{1}}, {"speed", 2}}));
    EXPECT_THAT(info->modules, ElementsAre(FilePath{"../base.lua"}));
    EXPECT_FALSE(describeScript(source, "a.lua")->complete);
    EXPECT_THAT(checked(scene), IsEmpty());
    EXPECT_THAT(checked(placed(sceneOf({scripted("a", source, {{"sped", 1}})}))), ElementsAre(":0 script-property"));
}

TEST_F(LuaModules, AreCheckedWithWhatTheyName) {
    write("bad.lua", "\nerror('no')");
    write("typo.lua", "\n\nx = = 1");
    write("menu.lua", "return function()\nworld.loadScene('one.json') world.loadScene('scenes/one.json') end");
    EXPECT_THAT(checked(running({"require('bad')", "\nrequire('bad')"})), ElementsAre("../bad.lua:2 script-error"));
    EXPECT_THAT(checked(running({"function init() require('bad') require('typo') end"})),
                ElementsAre("../bad.lua:2 script-warning", "../typo.lua:3 script-error"));
    EXPECT_THAT(checked(running({"require('gone')", "pcall(require, 'gone')", "function init()\nrequire('../x') end"})),
                ElementsAre(":1 missing-file", ":2 missing-file"));
    EXPECT_THAT(checked(running({"require('menu')"})), ElementsAre("../menu.lua:2 missing-file"));
}

TEST_F(LuaModules, ASearchIsReportedOnlyIfNoSceneCanAnswerIt) {
    const Scene scene =
        running({"function init() world.findByName('a')\nworld.findByName('Boss')\nworld.findTagged('foe') end"});
    EXPECT_THAT(checked(scene), IsEmpty()) << "the other scenes are not known";
    ProjectNames project;
    EXPECT_THAT(checked(scene, {.project = &project}), ElementsAre(":2 dangling-reference", ":3 dangling-reference"));
    Scene other = sceneOf({object("x")});
    other.objects[0].name = "Boss";
    other.objects[0].tags = {"foe"};
    project.add(other);
    EXPECT_THAT(checked(scene, {.project = &project}), IsEmpty());
}

TEST_F(LuaModules, ShowTheirStateAndWhoWroteIt) {
    write("lib/score.lua", scoreModule);
    const auto player =
        playThrough(running({"local score = require('lib.score')\nfunction update() score.add(5) end"}), 2);
    player->setBreakpoints({{breakOn::Line{"../lib/score.lua", 5, "calls == 3"}}});
    player->runToBreakpoint(Direction::Forward);
    player->finishJob();
    ASSERT_NE(player->line(), nullptr);
    EXPECT_EQ(player->line()->stack.at(0).source.text(), "../lib/score.lua:5");
    EXPECT_EQ(valueText(player->line()->stack.at(0).upvalues),
              "{calls = 3, score = {add = \"(a function)\", total = 10}}");
    EXPECT_EQ(valueText(player->line()->modules),
              "{lib.score = {exports = {total = 10}, locals = {calls = 3}, globals = {best = 5}}}");
    player->stepLine(LineStep::Over, Direction::Forward);
    player->finishJob();
    EXPECT_EQ(player->line()->stop.source.text(), "../lib/score.lua:6");
}

TEST_F(LuaModules, KeepTheWritesOfTheirLocalsGlobalsAndExports) {
    struct Watching final : Observer {
        [[nodiscard]] Detail detail() const override { return Detail::Values; }
        void record(const Record& /*record*/) override {}
    } observer;
    write("lib/score.lua", scoreModule);
    WorldOptions options;
    options.observer = &observer;
    const auto world =
        World::create(running({"function update() require('lib.score').add(5) end"}), scriptRegistry(), options);
    (*world)->runThrough(2);
    const auto writesOf = [&](const ValuePath& path) {
        Lines found;
        const auto answer = WorldServices::of(**world).system<lua::ScriptSystem>().writesInModule(
            {"lib.score", ValueAddress::Kind::Module, 0, path});
        for (const ValueWrite& write : answer.value_or(ValueWrites()).writes) {
            found.push_back(write.object + " " + std::to_string(write.source.line) + " " +
                            valueText(write.to.value_or("?")));
        }
        return found;
    };
    EXPECT_THAT(writesOf({"locals", "calls"}), ElementsAre("a 4 2", "a 4 1", "a 1 0"));
    EXPECT_THAT(writesOf({"exports", "total"}), ElementsAre("a 5 10", "a 5 5"));
    EXPECT_THAT(writesOf({"globals", "best"}), ElementsAre("a 6 5", "a 6 5"));
}

TEST_F(LuaModules, OutlastASceneWhoseScriptsHaveNamesOfTheirOwn) {
    write("lib/score.lua", scoreModule);
    write("scenes/two.json", R"({"format": "framewalk-scene", "version": 1, "objects": [
        {"id": "a", "components": [{"type": "Script", "source":
         "properties = {other = objectRef('b')} function init(self) print(world.scene(), require('lib.score').total, self.other)\n\nerror('two') end"}]},
        {"id": "b"}]})");
    WorldOptions options;
    options.readScene = readSceneFile;
    ScriptRun run(
        running({"function update() require('lib.score').add(3) world.loadScene('scenes/two.json')\nerror('one') end"}),
        options);
    EXPECT_THAT(run.through(3).logs, ElementsAre("scenes/two.json\t3\tb"));
    EXPECT_THAT(run.problems, ElementsAre("a[0]:2 script-error", "scenes/two.json::a[0]:3 script-error"));
    EXPECT_EQ(InlineScript::fromName("scenes/two.json::Coin#/glow[1]"),
              (InlineScript{"Coin", "glow", 1, "scenes/two.json"}));
}

} // namespace
} // namespace fw::test
