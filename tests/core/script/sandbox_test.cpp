#include "core/script/sandbox.h"
#include "core/script/values.h"
#include "tests/core/script/script_run.h"

#include <lua.hpp>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(LuaSandbox, HasNoWayOut) {
    EXPECT_EQ(evaluate("print(io, os, debug, package, warn, load, loadfile, dofile, string.dump, collectgarbage)"),
              "nil nil nil nil nil nil nil nil nil nil");
    EXPECT_EQ(evaluate("print(getmetatable(self.object), getmetatable(_ENV), ('').dump)"), "Object false nil");
    EXPECT_THAT(evaluate("setmetatable(_G, {})"), HasSubstr("protected metatable"));
    EXPECT_THAT(ScriptRun(sceneOf({scripted("a", "\x1bLuaT")})).through(0).texts,
                ElementsAre(HasSubstr("binary chunk")));
    EXPECT_THAT(ScriptRun(sceneOf({scripted("a", "end, function() ")})).through(0).problems,
                ElementsAre("a[0]:1 script-error"));
}

TEST(LuaSandbox, StopsEveryKindOfEndlessWorkAtItsLine) {
    const Lines bodies{
        "while true do end",
        "repeat until false",
        "::again:: goto again",
        "for i = 1, math.huge do end",
        "for _ in type, 1 do end",
        "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "pcall(function() while true do end end)",
        "local function f() pcall(f) pcall(f) end f()",
        "function f() return _ENV['f']() end _ENV['f']()",
        "local t = {} function t.f() return t['f']() end t['f']()",
        "_ = setmetatable({}, {__index = function(t, k) return k > 99 and 0 or t[k + 1] + t[k + 1] end})[1]",
        "local function f() while true do end end xpcall(f, f)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local c = coroutine.wrap(function() while true do coroutine.yield() end end) while true do c() end",
        "local x <close> = setmetatable({}, {__close = function() while true do end end}) error('x')",
        "error(setmetatable({}, {__tostring = function() while true do end end}))",
        "_fuel, _refuel = 1e18, math.random local _fuel0 = 1e18 while true do _fuel = 1e18 end",
        "local s = [==[ ]] ]==] --[[ \" ]] local t = '\\'' while true do end",
        "while true do print('x') end",
        "('a'):rep(40):find(('a-'):rep(40) .. 'b')",
        "('a'):rep(40):gsub(('a?'):rep(40) .. ('a'):rep(41), '')",
        "for _ in ('a'):rep(99):gmatch(('a*'):rep(20) .. 'b') do end",
        "('('):rep(1e5):match('%b()')",
        "('a'):rep(4e5):find(('a'):rep(2e5) .. 'b', 1, true)",
        "local t, m = {}, {} setmetatable(t, m) m['__' .. 'call'] = t while true do pcall(t) end",
        "_ = ('%q'):format(('\\1'):rep(5e5))",
        "table.move({}, 1, 1e15, 2)",
        "table.insert(setmetatable({}, {__len = function() return 1e15 end}), 1, 0)",
        "table.remove(setmetatable({}, {__len = function() return 1e15 end}), 1)",
        "table.concat(setmetatable({}, {__index = type}), '', 1, 1e15)",
        "table.sort(setmetatable({}, {__len = function() return 1e15 end, __index = rawlen}))",
    };
    // Nearly all of its steps are paid first, for a move that Lua then refuses, so that the test is short.
    const std::string nearlyAll = "pcall(table.move, {}, 1, 4 * 4.98e7, math.maxinteger);\n";
    const auto problemsOf = [](const std::string& source) {
        ScriptRun run(sceneOf({scripted("a", source), scripted("sound", "function update() print('on') end")}));
        EXPECT_EQ(run.through(1).logs.back(), "on");
        return run.problems;
    };
    for (const std::string& body : bodies) {
        EXPECT_THAT(problemsOf("function init() " + nearlyAll + body + "\nend"), ElementsAre("a[0]:2 script-runaway"))
            << body;
    }
    EXPECT_THAT(problemsOf("\nwhile true do end"), ElementsAre("a[0]:2 script-runaway"));
}

TEST(LuaSandbox, LimitsNestedCallsAndResults) {
    const std::string dive = "local function dive(n, ...) return n == 0 and 0 or 1 + dive(n - 1, ...) end ";
    EXPECT_EQ(evaluate(dive + "print(dive(5000), select('#', table.unpack({}, 1, 2e4)), ('abc'):byte(-2, 9))"),
              "5000 20000 98 99");
    EXPECT_EQ(evaluate(dive + "print((pcall(dive, 1e5)), (pcall(coroutine.wrap(dive), 1e5)), dive(3))"),
              "false false 3");
    EXPECT_EQ(evaluate(dive + "print((pcall(dive, 2000, table.unpack({}, 1, 1000))))"), "false");
    for (const char* call :
         {"table.unpack({}, 1, 5e5)", "('x'):rep(5e5):byte(1, -1)", "utf8.codepoint(('x'):rep(5e5), -5e5, 5e5)"}) {
        EXPECT_THAT(evaluate(std::string("_ = ") + call), HasSubstr("too many results")) << call;
    }
    EXPECT_EQ(evaluate("local function pass(...) return string.char(...) end print(#pass(('x'):rep(2e4):byte(1, -1)))"),
              "20000");
    EXPECT_EQ(evaluate("local t = {} for i = 1, 3e5 do t[i] = 'sixteen letters!' end print(#table.concat(t))"),
              "4800000");
}

TEST(LuaSandbox, StopsACycleOfCallsOnAStackThatWasGrownFirst) {
    ScriptRun run(sceneOf({scripted("a", "local function dive() return 1 + dive() end local t = {}\n"
                                         "function init() setmetatable(t, {__call = t}) pcall(dive) "
                                         "_ = table.unpack({}, 1, 2e4) pcall(t) end")}));
    EXPECT_THAT(run.through(0).problems, ElementsAre("a[0]:2 script-runaway"));
}

TEST(LuaSandbox, StopsACycleOfCallsInACoroutine) {
    ScriptRun run(sceneOf({scripted("a", "function init() local t = {} setmetatable(t, {__call = t})\n"
                                         "coroutine.resume(coroutine.create(function() t() end)) end")}));
    EXPECT_THAT(run.through(0).problems, ElementsAre("a[0]:2 script-runaway"));
    EXPECT_THAT(run.texts, ElementsAre(HasSubstr("a cycle of `__call`")));
}

/// Each defines `dive` on one line. They reach the sandbox's depth, Lua's stack size and Lua's limit of C calls.
Lines endlessRecursions() {
    std::string locals = "v0";
    for (int index = 1; index < 150; ++index) {
        locals += ", v" + std::to_string(index);
    }
    return {"function dive() return 1 + dive() end",
            "function dive() return helper() + dive() end",
            "function dive() return 1 + other() end function other() return 1 + dive() end",
            "function dive() local " + locals + " return 1 + dive() end",
            "function dive(...) return 1 + dive(1, ...) end",
            "function pass(...) return 1 + pass(...) end function dive() pass(table.unpack({}, 1, 2e4)) end",
            "dive = setmetatable({}, {__call = function(self) return 1 + self() end})",
            "function dive() return setmetatable({}, {__index = function(t, k) return t[k] + 1 end}).x end",
            "function dive() return 1 + coroutine.wrap(dive)() end",
            "function dive() ('x'):gsub('x', dive) end"};
}

TEST(LuaSandbox, AnEndlessRecursionIsAnErrorAtItsLine) {
    for (const std::string& recursion : endlessRecursions()) {
        for (const std::string start : {"dive()", "coroutine.wrap(function() dive() end)()"}) {
            ScriptRun run(sceneOf({scripted("a", "function init() " + start + " end\n" + recursion +
                                                     "\nfunction helper() for _ = 1, 9 do end return 1 end"),
                                   scripted("sound", "function update() print('on') end")}));
            // Lua gives an error inside `gsub` no line, so a coroutine reports it where it was resumed.
            const bool atResume = start != "dive()" && recursion.find("gsub") != std::string::npos;
            EXPECT_THAT(run.through(1).problems, ElementsAre(atResume ? "a[0]:1 script-error" : "a[0]:2 script-error"))
                << start << recursion;
            EXPECT_THAT(run.texts, ElementsAre(HasSubstr("stack overflow"))) << start << recursion;
            EXPECT_THAT(run.logs, ElementsAre("on"));
        }
    }
}

TEST(LuaSandbox, ALoopThatCatchesEndlessRecursionsIsStoppedAtTheSameTurn) {
    for (const std::string& recursion : endlessRecursions()) {
        for (const std::string attempt : {"pcall(dive)", "xpcall(dive, function() end)",
                                          "coroutine.resume(coroutine.create(function() dive() end))"}) {
            // A fiftieth of its steps are left for the loop.
            const std::string source =
                "function init(self) self.n = 0 pcall(table.move, {}, 1, 4 * 4.9e7, math.maxinteger) "
                "while true do self.n = self.n + 1 " +
                attempt + " end end function helper() return 1 end " + recursion;
            ScriptRun run(sceneOf({scripted("a", source), scripted("b", source)}));
            EXPECT_THAT(run.through(0).problems, ElementsAre("a[0]:1 script-runaway", "b[0]:1 script-runaway"))
                << source;
            EXPECT_EQ(run.fields("a"), run.fields("b")) << source;
            EXPECT_LT(*run.fields("a").at(0).value.as<double>(), 2000) << source;
        }
    }
}

TEST(LuaSandbox, AScriptGoesOnAfterCatchingAnOverflow) {
    const std::string dive = "local function dive(n) return n == 0 and 0 or 1 + dive(n - 1) end ";
    EXPECT_EQ(evaluate(dive + "print(select(2, pcall(dive, -1)), dive(19990), coroutine.wrap(dive)(19990))"),
              "a[0]:1: stack overflow: calls are nested too deeply; is this an endless recursion? 19990 19990");
    EXPECT_EQ(evaluate(dive + "print(xpcall(dive, function() return dive(100) end, -1))"), "false 100");
    EXPECT_THAT(evaluate(dive + "xpcall(dive, function() return dive(-1) end, -1)"), HasSubstr("ran for too long"));
}

TEST(LuaSandbox, StopsATailCallWhoseArgumentsGrow) {
    EXPECT_THAT(evaluate("local function grow(...) return grow(1, ...) end grow()"), HasSubstr("ran for too long"));
}

TEST(LuaSandbox, CapsMemoryAndGivesItBack) {
    ScriptRun run(sceneOf(
        {scripted("once", "function init()\n local s = ('x'):rep(1 << 40)\nend"),
         scripted("hog", "function update(self) self.s = self.s or ('x'):rep(1 << 26)\n"
                         "self[#self + 1] = self.s .. 'y' end"),
         scripted("sound", "function endStep() if world.frame() == 20 then print(#('x'):rep(1 << 26)) end end")}));
    EXPECT_THAT(run.through(14).problems, ElementsAre("once[0]:2 script-memory"));
    EXPECT_THAT(run.through(20).problems, ElementsAre("once[0]:2 script-memory", "hog[0]:2 script-memory"));
    EXPECT_THAT(run.logs, ElementsAre("67108864"));
}

TEST(LuaSandbox, MeteringKeepsTheMeaningOfAScript) {
    EXPECT_EQ(evaluate(R"lua(local out = {}
        for i = 1, 3 do if i == 2 then goto continue end local x = i out[#out + 1] = x ::continue:: end
        repeat local done = true until done
        local t = {["do"] = "goto function()", f = function(...) return select("#", ...) end}
        do (print)(t["do"], t.f(1, nil), table.concat(out), 1 .. 2, [[do]]) end -- repeat)lua"),
              "goto function() 2 13 12 do");
}

TEST(LuaSandbox, AScriptThatReplacesALibrarysNameKeepsItToItself) {
    const std::string source =
        "function init() print(type(1), math.pi) function type() return 'mine' end math = {} end";
    EXPECT_THAT(ScriptRun(sceneOf({scripted("a", source), scripted("b", source)})).through(0).logs,
                testing::Each("number\t3.1415926535898"));
}

TEST(LuaDeterminism, PairsAndNextHaveAFixedOrder) {
    const std::string table =
        "local a, b = {}, function() end local c = coroutine.create(b) "
        "local t = {[c] = 'c', [b] = 'b', [a] = 'a', [self.object] = 'o', [true] = 'T', [false] = 'F', "
        "zeta = 'z', alpha = 'y', [10] = 10, [-1] = -1, [2.5] = 2.5, 1} local out = {} ";
    for (const std::string walk : {"pairs(t)", "next, t"}) {
        EXPECT_EQ(evaluate(table + "for k, v in " + walk +
                           " do out[#out + 1] = v t[k], t[10] = nil end print(table.concat(out, ' '), next(t))"),
                  "-1 1 2.5 y z F T o a b c nil");
    }
    EXPECT_EQ(
        evaluate("local t = {a = 1, b = 2, c = 3} for k in next, t do for j in next, t, k do print(k .. j) end end"),
        "ab\nac\nbc");
    EXPECT_EQ(
        evaluate("for k in pairs(setmetatable({}, {__pairs = function() return next, {x = 1} end})) do print(k) end"),
        "x");
}

TEST(LuaDeterminism, NoAddressIsShown) {
    EXPECT_EQ(evaluate("local t = {} print(t, print, tostring(t), ('%d%% %5s'):format(1, {}), (coroutine.running()), "
                       "objectRef())"),
              "table: #1 function: #3 table: #1 1% table: #2 thread: #4 userdata: #5");
    EXPECT_THAT(evaluate("print(('%-9p'):format({}))"), HasSubstr("'%p' is not available"));
    EXPECT_EQ(evaluate("error(setmetatable({}, {__name = 'Mine'}))"), "Mine: #1");
    EXPECT_THAT(evaluate("setmetatable({}, {__gc = print})"), HasSubstr("__gc is not available"));
}

TEST(LuaDeterminism, WeakTablesKeepTheirEntries) {
    EXPECT_EQ(evaluate(R"lua(local late = {}
        local tables = {setmetatable({}, {__mode = "kv"}), setmetatable({}, late)}
        late["__" .. "mode"] = "v"
        for _, t in ipairs(tables) do for i = 1, 100 do t[{}] = {i} end end
        for _ = 1, 1e6 do local _ = {} end
        for _, t in ipairs(tables) do
          local n = 0 for _ in pairs(t) do n = n + 1 end print(n, getmetatable(t).__mode)
        end)lua"),
              "100 kv\n100 v");
}

// Lua caches C strings by their address, which differs from run to run.
TEST(LuaDeterminism, NoTextIsMistakenForTheCollectorsKeyWhereverItLies) {
    for (const std::string text : {"", "_mode", "__mode"}) {
        const lua::Sandbox sandbox(nullptr);
        lua_State* state = sandbox.thread();
        for (std::size_t offset = 0; offset < 200; ++offset) {
            std::array<char, 256> buffer{};
            text.copy(&buffer[offset], text.size());
            lua_pushstring(state, &buffer[offset]);
            ASSERT_EQ(lua::textAt(state, -1), text) << offset;
            lua_pop(state, 1);
        }
    }
}

TEST(LuaDeterminism, NoOtherFirstByteOfModeMakesATableWeak) {
    EXPECT_EQ(evaluate(R"lua(local tables, kept = {}, 0
        for byte = 0, 255 do tables[byte] = setmetatable({{}}, {[string.char(byte) .. "_mode"] = "v"}) end
        for _ = 1, 1e6 do local _ = {} end
        for _, t in pairs(tables) do kept = kept + #t end
        print(kept))lua"),
              "256");
}

TEST(LuaDeterminism, SortIsStable) {
    EXPECT_EQ(
        evaluate("local t = {} for i = 1, 500 do t[i] = i end table.sort(t, function(a, b) return a % 2 < b % 2 end) "
                 "print(t[1], t[2], t[250], t[251], t[500])"),
        "2 4 500 1 499");
}

TEST(LuaDeterminism, PrintsOnlyValidText) {
    EXPECT_EQ(evaluate(R"(print("é\xff\xed\xa0"))"), "é���");
}

TEST(LuaRandom, FollowsTheScenesSeed) {
    Scene scene =
        sceneOf({scripted("a", "function init() math.randomseed() print(math.random(), math.random(1e9)) end")});
    const Lines first = ScriptRun(scene).through(0).logs;
    EXPECT_EQ(ScriptRun(scene).through(0).logs, first);
    scene.settings.seed = 1;
    EXPECT_NE(ScriptRun(scene).through(0).logs, first);
    EXPECT_EQ(evaluate("local seen = {} for i = 1, 200 do seen[math.random(-1, 1)] = true end for k in pairs(seen) do "
                       "print(k) end"),
              "-1\n0\n1");
    EXPECT_EQ(evaluate("math.randomseed(7) local a = math.random(0) math.randomseed(7) print(a == math.random(0))"),
              "true");
}

TEST(LuaSandbox, SkipsAShebangAndNamesAWrongEncoding) {
    EXPECT_THAT(ScriptRun(sceneOf({scripted("a", "#!/usr/bin/lua\nerror('x')")})).through(0).problems,
                ElementsAre("a[0]:2 script-error"));
    EXPECT_THAT(ScriptRun(sceneOf({scripted("a", "\xff\xfe-")})).through(0).texts, ElementsAre(HasSubstr("UTF-16")));
    EXPECT_THAT(ScriptRun(sceneOf({scripted("a", std::string("x\0=\0", 4))})).through(0).texts,
                ElementsAre(HasSubstr("UTF-16")));
}

TEST(LuaSandbox, NamesTheLineThatIsNotUtf8) {
    for (const char* source : {"\n\n-- caf\xe9\nprint('caf\xe9')", "\r\n\r\nlocal caf\xe9 = 1", "\r\rx = '\xe9'",
                               "print('é')\nproperties = {text = [[\n\xfc]]}"}) {
        ScriptRun run(sceneOf({scripted("a", source)}));
        EXPECT_THAT(run.through(0).problems, ElementsAre("a[0]:3 script-error")) << source;
        EXPECT_THAT(run.texts, ElementsAre("this line is not UTF-8; save the file with the encoding UTF-8"));
    }
}

TEST(LuaSandbox, RunsUtf16WithAByteOrderMark) {
    std::string wide = "\xff\xfe";
    for (const char letter : std::string_view("print('caf\xe9')")) {
        wide += {letter, '\0'};
    }
    EXPECT_THAT(ScriptRun(sceneOf({scripted("a", wide)})).through(0).logs, ElementsAre("café"));
}

} // namespace
} // namespace fw::test
