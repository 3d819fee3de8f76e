// Whether a call is stopped depends on nothing but its own steps.

#include "tests/core/script/script_run.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Pays for that many steps at once: Lua refuses the move only afterwards.
std::string spending(const std::string& steps) {
    return "pcall(table.move, {}, 1, 4 * " + steps + ", math.maxinteger) ";
}

ObjectList crowdOf(int count, const std::string& source) {
    ObjectList objects;
    for (int index = 0; index < count; ++index) {
        objects.push_back(scripted("o" + std::to_string(index), source));
    }
    return objects;
}

TEST(LuaSteps, ACrowdOfFiniteCallsAllFinish) {
    const std::string source =
        "function init() " + spending("4e7") + "local s = 0 for i = 1, 512 * 64 do s = s + i % 7 end print(s) end";
    ScriptRun run(sceneOf(crowdOf(200, source)));
    EXPECT_THAT(run.through(1).problems, IsEmpty());
    EXPECT_EQ(run.logs, Lines(200, "98302"));
}

TEST(LuaSteps, ALoopIsStoppedAtTheSameTurnWhateverCameBefore) {
    const std::string source = "function init(self) for _ = 1, self.before do end self.n = 0 " + spending("4.9e7") +
                               "while self.endless do self.n = self.n + 1 end end";
    const auto turnsAfter = [&source](ObjectList objects) {
        objects.push_back(scripted("a", source, {{"before", 0.0}, {"endless", true}}));
        ScriptRun run(sceneOf(objects));
        EXPECT_EQ(run.through(0).problems.back(), "a[0]:1 script-runaway");
        return *findField(run.fields("a"), "n")->as<double>();
    };
    const double alone = turnsAfter({});
    EXPECT_GT(alone, 100'000);
    EXPECT_EQ(turnsAfter({scripted("b", source, {{"before", 7.0}})}), alone);
    EXPECT_EQ(turnsAfter({scripted("b", source, {{"before", 0.0}, {"endless", true}})}), alone);
    EXPECT_EQ(turnsAfter(crowdOf(5, "function init() " + spending("1e8") + "end")), alone);
}

TEST(LuaSteps, ADestroyInsideACallHasStepsOfItsOwn) {
    ScriptRun run(sceneOf(
        {scripted("heavy", "function destroy() " + spending("4e7") + "print('gone') end"),
         scripted("endless", "function destroy() " + spending("1e8") + "end"),
         scripted("a", "function update() " + spending("4e7") +
                           "for _, id in ipairs{'heavy', 'endless'} do world.find(id):component(0):remove() end "
                           "print('done') end")}));
    EXPECT_THAT(run.through(1).problems, ElementsAre("endless[0]:1 script-runaway"));
    EXPECT_THAT(run.logs, ElementsAre("gone", "done"));
}

TEST(LuaSteps, RecursionGetsEquallyDeepWhateverCameBefore) {
    const std::string dive =
        "local n = 0 local function dive(most) n = n + 1 return n < most and 1 + dive(most) or 0 end ";
    const auto depthAfter = [&dive](const std::string& earlier) {
        ScriptRun run(sceneOf({scripted("b", dive + "function init() " + earlier + " end"),
                               scripted("a", dive + "function init() pcall(dive, 1e9) print(n) end")}));
        return std::stoi(run.through(0).logs.at(0));
    };
    const int alone = depthAfter("");
    EXPECT_GT(alone, 20'000);
    EXPECT_EQ(depthAfter("dive(3000) for _ = 1, 1e5 do local _ = {} end"), alone);
    EXPECT_EQ(depthAfter("_ = table.unpack({}, 1, 15000) pcall(dive, 1e9)"), alone);
}

TEST(LuaSteps, RecursionInACoroutineGetsEquallyDeepWhateverItsStackHeldBefore) {
    const auto depthAfter = [](const std::string& earlier) {
        ScriptRun run(sceneOf({scripted(
            "a", "local n = 0 local function dive(most) n = n + 1 return n < most and 1 + dive(most) or 0 end "
                 "local resume = coroutine.wrap(function() " +
                     earlier + " coroutine.yield() n = 0 pcall(dive, 1e9) print(n) end) " +
                     "function init() resume() end function update() resume() end")}));
        return std::stoi(run.through(1).logs.at(0));
    };
    const int alone = depthAfter("");
    EXPECT_GT(alone, 20'000);
    EXPECT_EQ(depthAfter("dive(3000) for _ = 1, 1e5 do local _ = {} end"), alone);
    EXPECT_EQ(depthAfter("_ = table.unpack({}, 1, 15000) pcall(dive, 1e9)"), alone);
}

TEST(LuaSteps, TheTenthStoppedCallEndsTheRun) {
    const std::string endless = spending("4.99e7") + "\nwhile true do end ";
    for (const std::string& source : {"function update() " + endless + "end", endless}) {
        EXPECT_FALSE(ScriptRun(sceneOf(crowdOf(9, source))).through(2).world().stopReason());
        ScriptRun run(sceneOf(crowdOf(2000, source)));
        const Message reason = run.through(2).world().stopReason().value_or(Message{});
        EXPECT_THAT(reason.text, HasSubstr("10 calls of scripts went past their limits, the last at o9[0]:2"));
        EXPECT_LE(run.problems.size(), 10);
    }
}

TEST(LuaSteps, LargeFiniteWorkFinishes) {
    EXPECT_EQ(evaluate("local t, n = {}, 0 for i = 1, 2e6 do t[i] = i end "
                       "for _ = 1, 2 do for _, v in pairs(t) do n = n + v end end print(n)"),
              "4000002000000");
    EXPECT_EQ(evaluate("local s = '' for _ = 1, 1e5 do s = s .. 'x' end "
                       "local n = 0 for i = 1, #s do n = n + utf8.len(s, i, utf8.offset(s, 1, i)) end print(n)"),
              "100000");
}

TEST(LuaSteps, SlowOperationsCostAsManyStepsAsTheyAreSlow) {
    for (const std::string work :
         {"pcall(error)", "xpcall(error, type)", "c()", "s:upper()", "s:reverse()", "utf8.len(s)",
          "utf8.offset(s, 1e9)", "tonumber(s)", "s:format()", "s:pack()", "s:packsize()", "_ = s .. s",
          "for _ in pairs(t) do break end", "next(t)", "table.sort(t)"}) {
        ScriptRun run(sceneOf(
            {scripted("a", "function init(self) local s, t = (' '):rep(1e5), {} for i = 1, 1000 do t[i] = i end "
                           "local c = coroutine.wrap(function() while true do coroutine.yield() end end) self.n = 0 " +
                               spending("4.99e7") + "while true do self.n = self.n + 1 " + work + " end end")}));
        EXPECT_THAT(run.through(0).problems, ElementsAre("a[0]:1 script-runaway")) << work;
        EXPECT_LT(*run.fields("a").at(0).value.as<double>(), 2500) << work; // An empty loop turns 20,000 times.
    }
}

TEST(LuaSteps, ALoopOfACostlyFunctionIsToldItsCost) {
    EXPECT_THAT(evaluate("for _ = 1, 60000 do print('x') end"),
                HasSubstr(R"(a callback may take 50,000,000 steps, and this call of "print" takes 1,001;)"));
    EXPECT_EQ(evaluate(spending("4.99e7") + "while true do end"),
              "the script ran for too long without returning, and was stopped; is this an endless loop?");
}

TEST(LuaSteps, AProgramCanStopALongFrame) {
    int asked = 0;
    WorldOptions options;
    options.shouldStop = [&asked] { return ++asked == 100; };
    ScriptRun run(sceneOf(crowdOf(3, "function init()\nfor _ = 1, 1e7 do pcall(type, 1) end print('done') end")),
                  options);
    EXPECT_THAT(run.through(5).problems, ElementsAre("o0[0]:2 limit"));
    EXPECT_THAT(run.texts, ElementsAre("the run stopped: it was interrupted"));
    EXPECT_THAT(run.logs, IsEmpty());
    EXPECT_EQ(asked, 100);
}

TEST(LuaSteps, AProgramCanStopALongFrameOfShortCalls) {
    int asked = 0;
    WorldOptions options;
    options.shouldStop = [&asked] { return ++asked == 1000; };
    const std::string source = "function update(self) for _ = 1, 4 do self.ran = true end end";
    ScriptRun run(sceneOf(crowdOf(10'000, source)), options);
    EXPECT_THAT(run.through(1).texts, ElementsAre("the run stopped: it was interrupted"));
    EXPECT_NE(findField(run.fields("o0"), "ran"), nullptr);
    EXPECT_THAT(run.fields("o9999"), IsEmpty());
}

TEST(LuaSteps, ALoopIsStoppedAtTheSameTurnInAFunctionThatHasNoRoomForALocal) {
    const auto turnsAmong = [](int locals) {
        std::string source = "function init(self) local v1";
        for (int index = 2; index < locals; ++index) {
            source += ", v" + std::to_string(index);
        }
        source += " self.n = 0 " + spending("4.9e7") + "while true do self.n = self.n + 1 end end";
        ScriptRun run(sceneOf({scripted("a", source)}));
        EXPECT_THAT(run.through(0).problems, ElementsAre("a[0]:1 script-runaway"));
        return *findField(run.fields("a"), "n")->as<double>();
    };
    EXPECT_EQ(turnsAmong(200), turnsAmong(2));
}

TEST(LuaSteps, AnotherScriptsLoopIsStoppedAtTheSameTurnWhateverCameBefore) {
    const auto turnsAfter = [](const std::string& earlier) {
        ScriptRun run(
            sceneOf({scripted("library", "function _G.count(self) while true do self.n = self.n + 1 end end "
                                         "function init() for _ = 1, " +
                                             earlier + " do end end"),
                     scripted("a", "function init(self) self.n = 0 " + spending("4.9e7") + "count(self) end")}));
        EXPECT_THAT(run.through(0).problems, ElementsAre(HasSubstr("script-runaway")));
        return *findField(run.fields("a"), "n")->as<double>();
    };
    EXPECT_EQ(turnsAfter("0"), turnsAfter("70"));
}

} // namespace
} // namespace fw::test
