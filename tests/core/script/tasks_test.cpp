#include "core/base/value_text.h"
#include "tests/core/debug/debug_scenes.h"
#include "tests/core/script/script_run.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// `say` prints with the frame's number.
Scene withTask(const std::string& body, const std::string& more = {}) {
    return sceneOf({scripted("a", "local function say(text) print(world.frame() .. ' ' .. text) end "
                                  "function init(self) world.start(function() " +
                                      body + " end) end " + more)});
}

TEST(LuaTasks, RunAtOnceAndThenAfterTheirComponentsUpdate) {
    ScriptRun run(withTask("say('first') world.start(function(a, b) say(a) world.waitFrames(2) say(b) end, 'x', 'y') "
                           "world.waitFrames(2) say('second') world.wait(0.05) say('third')",
                           "function update() if world.frame() == 2 then say('update') end end"));
    EXPECT_THAT(run.through(9).logs, ElementsAre("0 first", "0 x", "2 update", "2 second", "2 y", "5 third"));
    EXPECT_THAT(run.problems, IsEmpty());
}

TEST(LuaTasks, WaitInsidePcallAndBetweenTheStepsOfACoroutine) {
    ScriptRun run(withTask("local next = coroutine.wrap(function() coroutine.yield('a') return 'b' end) say(next()) "
                           "print(pcall(function() world.wait(0) return next(), 2 end)) "
                           "print(xpcall(function(n) world.wait(0) error(n) end, function(e) return e + 1 end, 4))"));
    EXPECT_THAT(run.through(3).logs, ElementsAre("0 a", "true\tb\t2", "false\t5"));
}

TEST(LuaTasks, AnErrorHasItsLineAndEndsTheComponent) {
    for (const std::string before : {"", "world.waitFrames(1)"}) {
        for (const std::string fault : {"error('no')", "error({})", "local x = nil + 1", "error('no', 0)"}) {
            ScriptRun run(withTask("world.start(function() world.waitFrames(2) say('late') end) " + before + "\n\n" +
                                   fault + "\n"));
            EXPECT_THAT(run.through(3).problems, ElementsAre("a[0]:3 script-error")) << before << fault;
            EXPECT_THAT(run.texts, ElementsAre(testing::Not(HasSubstr("a[0]"))));
            EXPECT_THAT(run.logs, IsEmpty());
        }
    }
}

TEST(LuaTasks, EachResumptionHasItsOwnSteps) {
    const std::string work = "for _ = 1, 30000 do print() end ";
    ScriptRun run(withTask(work + "world.wait(0) " + work + "world.wait(0)\n" + work + work));
    EXPECT_THAT(run.through(1).problems, IsEmpty());
    EXPECT_THAT(run.through(2).problems, ElementsAre("a[0]:2 script-runaway"));
}

TEST(LuaTasks, AWaitThatCannotBeSaysWhy) {
    EXPECT_THAT(evaluate("world.wait(1)"), HasSubstr("only a task can wait"));
    EXPECT_THAT(evaluate("world.start(3)"), HasSubstr("function expected"));
    for (const auto& [body, reason] : {
             std::pair("coroutine.wrap(function() world.wait(1) end)()", "coroutine of your own"),
             {"table.sort({2, 1}, function() world.wait(1) end)", "table.sort"},
             {"string.gsub('a', 'a', function() world.wait(1) end)", "string.gsub"},
             {"world.currentComponent():remove()", "a callback cannot wait"},
             {"coroutine.yield()", "world.waitFrames(1)"},
             {"assert(coroutine.resume((coroutine.running())))", "cannot resume"},
             {"world.wait()", "number expected"},
             {"world.wait(0 / 0)", "0 or more"},
             {"world.wait(-1)", "0 or more"},
             {"world.waitFrames(1.5)", "integer"},
             {"world.waitFrames(-1)", "0 or more"},
         }) {
        ScriptRun run(withTask(std::string("world.wait(0) ") + body, "function destroy() world.wait(1) end"));
        EXPECT_THAT(run.through(2).texts, ElementsAre(HasSubstr(reason))) << body;
        EXPECT_EQ(std::ranges::count_if(run.requests, [](const std::string& it) { return it.find("wait") != it.npos; }),
                  1);
    }
}

TEST(LuaTasks, OneThatRemovesItsComponentRunsToItsNextWait) {
    for (const std::string removal : {"world.currentComponent():remove()", "self.object:remove()"}) {
        ScriptRun run(withTask("world.wait(0) " + removal + " say('removed') world.wait(0) say('never')"));
        EXPECT_THAT(run.through(4).logs, ElementsAre("1 removed"));
        EXPECT_THAT(run.problems, IsEmpty());
    }
}

TEST(LuaTasks, AreLimitedInNumberAndDepth) {
    EXPECT_THAT(evaluate("while true do world.start(world.wait, 9) end"), HasSubstr("100,000 tasks"));
    EXPECT_THAT(evaluate("local function dive() world.start(dive) end dive()"), HasSubstr("stack overflow"));
}

TEST(LuaTasks, AreSteppedWithTheirLocals) {
    const auto player = playThrough(withTask("local n = 7\nworld.waitFrames(2)\nself.n = n\nself.n = n + 1\n"), 1);
    player->setBreakpoints({{breakOn::Line{"a[0]", 3, ""}}});
    player->runToBreakpoint(Direction::Forward);
    player->finishJob();
    ASSERT_NE(player->line(), nullptr);
    EXPECT_EQ(player->line()->stop.frame, 2);
    ASSERT_EQ(player->line()->stack.size(), 1U);
    EXPECT_EQ(valueText(player->line()->stack[0].locals), "{n = 7}");
    player->stepLine(LineStep::Over, Direction::Forward);
    player->finishJob();
    EXPECT_EQ(valueText(player->line()->stack[0].upvalues), "{self = {n = 7, object = a}}");
}

} // namespace
} // namespace fw::test
