// The library functions that the sandbox replaces must agree with Lua's own.

#include "tests/core/script/script_run.h"
#include "tests/support/files.h"

#include <lua.hpp>
#include <rapidcheck.h>

namespace fw::test {
namespace {

constexpr const char* helpers = R"(
    local function show(ok, ...)
      local parts = table.pack(...)
      for i = 1, parts.n do parts[i] = tostring(parts[i]) end
      return ok and "<" .. table.concat(parts, ",") .. ">" or "<error>"
    end
    local out = ""
    local function try(...) out = out .. show(pcall(...)) end
)";

std::string inPlainLua(const std::string& body) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), &lua_close);
    luaL_openlibs(lua.get());
    static_cast<void>(luaL_dostring(lua.get(), (helpers + body + " return out").c_str()));
    return lua_tostring(lua.get(), -1);
}

std::string inSandbox(const std::string& body) {
    return evaluate(helpers + body + " print(out)");
}

std::string joinedFrom(const Lines& pieces, int most) {
    std::string text;
    for (int count = *rc::gen::inRange(0, most + 1); count > 0; --count) {
        text += *rc::gen::elementOf(pieces);
    }
    return text;
}

TEST(LuaLibrary, PatternsMatchAsLuasOwnDo) {
    const Lines items{"a",  "b",  ".",   "%a", "%D",     "%s",   "%p",   "[ab]", "[^a]", "[a-c1]",  "[]a]", "[%d-]",
                      "a*", ".-", "%w+", "b?", "[ab]*",  "%s*",  "(a+)", "(.-)", "()",   "((a)b?)", "%b()", "%f[%w]",
                      "%(", "%%", "$",   "^",  "%f[%W]", "%bbb", "(",    ")",    "[a",   "%",       "%2"};
    const auto agree = [&items] {
        std::string body;
        for (int round = 0; round < 10; ++round) {
            const std::string pattern = joinedFrom({"^", "", "", "(.)%1"}, 1) + joinedFrom(items, 4);
            body += "do local s, p, i = '" + joinedFrom({"a", "a", "b", "1", " ", "(", ")", "%", "]", "-"}, 9) +
                    "', '" + pattern + "', " + std::to_string(*rc::gen::inRange(-3, 6)) + R"(
                try(string.find, s, p) try(string.find, s, p, i) try(string.find, s, p, i, true) try(string.match, s, p, i)
                try(string.gsub, s, p, "<%0%1%%>") try(string.gsub, s, p, "%2", i) try(string.gsub, s, p, {a = 1, b = false})
                try(string.gsub, s, p, function(a, b) return b end)
                try(function() for a, b in s:gmatch(p, i) do try(assert, a, b) end end) end )";
        }
        RC_ASSERT(inSandbox(body) == inPlainLua(body));
    };
    EXPECT_TRUE(rc::check(agree));
}

TEST(LuaLibrary, EdgeCasesComeOutAsInLuasOwn) {
    const std::string body = R"lua(
        for _, p in ipairs{"%", "[a", "[a%", "(a", "a)", "%ba", "%fa", "%1", "(a%1)", "%0"} do try(string.match, "a", p) end
        try(string.gsub, "a", "a", "%") try(string.gsub, "a", "a", {a = {}}) try(string.gsub, 121, 2, 3) try(string.gsub, "a", "a")
        for n = -1, 5 do try(string.rep, "ab", n) try(string.rep, "a", n, "--") try(string.rep, "", n, "-") end
        try(string.format, "%5s|%-5s|%q|%5.1f|%x|%%", 1, true, "a", 2.25, 255) try(string.format, "%s") try(string.format, "%")
        for at = -1, 5 do
          local t = {1, 2, 3} try(table.insert, t, at, 9) try(table.concat, t)
          t = {1, 2, 3} try(table.remove, t, at) try(table.unpack, t, 1, 4)
          try(table.remove, {}, at) try(table.concat, {1, 2, 3}, "-", at) try(table.unpack, {1, 2, 3}, at)
        end
        try(table.insert, {}) try(table.insert, {}, 1, 2, 3) try(table.remove, {}) try(table.sort, {1, "a"})
        local t = {5, 3, 9, 1, 1, 8, 2} table.sort(t) try(table.unpack, t)
        try(table.unpack, table.move({1, 2, 3}, 1, 3, 2))
        try(math.random, 2, 1) try(math.random, 3, 3) try(math.random, 1, 2, 3) try(pairs) try(next, 1)
        local c = coroutine.wrap(function(a) try(coroutine.yield, a + 1) return "end" end) try(c, 1) try(c, 5) try(c)
        local d = coroutine.create(function() coroutine.yield(1) end) try(coroutine.resume, d) try(coroutine.close, d)
    )lua";
    const std::string expected = inPlainLua(body);
    EXPECT_THAT(expected, testing::EndsWith("<true,1><true>"));
    EXPECT_EQ(inSandbox(body), expected);
}

TEST(LuaLibrary, ScriptsPrintWhatTheyDoInPlainLua) {
    for (const char* name : {"faults/lua/like-stock-lua.lua", "lua/idioms.lua"}) {
        const std::string body = "do local function print(line) out = out .. line .. '\\n' end " +
                                 readBytes(sourceFolder() / "tests/data" / name) + " end";
        const std::string expected = inPlainLua(body);
        EXPECT_THAT(expected, testing::HasSubstr("weak_table => true | 1")) << name;
        EXPECT_EQ(inSandbox(body), expected);
    }
}

TEST(LuaLibrary, AFunctionMayHaveAsManyLocalsAsInPlainLua) {
    const auto locals = [](int count) {
        std::string text;
        for (int index = 1; index <= count; ++index) {
            text += "local v" + std::to_string(index) + " = " + std::to_string(index) + " ";
        }
        return text + "while v1 < 3 do v1 = v1 + 1 end print(math.max(v1, v" + std::to_string(count) + ")) ";
    };
    const auto run = [](const std::string& source) {
        ScriptRun ran(sceneOf({scripted("a", source)}));
        return ran.through(0).texts.empty() ? ran.logs : ran.texts;
    };
    EXPECT_EQ(run(locals(200)), Lines{"200"});
    EXPECT_EQ(run("function f() " + locals(200) + "end f()"), Lines{"200"});
    EXPECT_THAT(run(locals(201)), testing::ElementsAre(testing::HasSubstr("too many local variables")));
}

} // namespace
} // namespace fw::test
