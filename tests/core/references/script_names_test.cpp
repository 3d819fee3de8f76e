#include "core/references/script_names.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> literalsIn(std::string_view source) {
    std::vector<std::string> found;
    for (const ScriptLiteral& literal : findScriptNames(source).literals) {
        found.push_back(std::string(spellingOf(literal.call)) + ' ' + literal.name);
    }
    return found;
}

TEST(NamesInScripts, AreFoundInEverySpelling) {
    for (const char* source :
         {"world.find('door')", R"(world.find "door")", "world.find[[door]]", "world.find([==[\ndoor]==])",
          "world . find --[[ x ]]\n ( -- y\n 'door' )", "world['find']('door')", "_G.world.find('door')",
          R"(world.find("d\111\x6f\u{72}"))", "world.find('do\\z\n  or')", "world.find((('door')))",
          "x = (world.find)('door')", "pcall(world.find, 'door')", "local find = world.find find('door')",
          "local a, w <const> = b, world w.find('door')", "find = world.find find 'door'",
          "local world = world.find('door')", "do local world = {} end world.find('door')",
          "function f(world) end x = 'a' .. world.find('door').id", "for _, world in f() do end world.find('door')"}) {
        EXPECT_THAT(literalsIn(source), ElementsAre("world.find door")) << source;
    }
    EXPECT_THAT(literalsIn("p = {a = objectRef'a', b = prefabRef('B'), c = objectRef()} world.spawn('C', {})"),
                ElementsAre("objectRef a", "prefabRef B", "world.spawn C"));
}

TEST(NamesInScripts, AreNotFoundInWhatOnlyLooksLikeThem) {
    for (const char* source :
         {"-- world.find('door')", "--[[\nworld.find('door')]]", R"lua(print("world.find('door')"))lua",
          "string.find('door', 'o')", "self.world.find('door')", "underworld.find('door')", "world.find('door' .. n)",
          "world.find(('door'):upper())", "local world = newWorld() world.find('door')",
          "function f(world) world.find('door') end", "local function objectRef() end objectRef('door')",
          "world.find('door", "world.find(", "end end local"}) {
        EXPECT_THAT(literalsIn(source), IsEmpty()) << source;
    }
}

TEST(NamesInScripts, AreReplacedByAnyNameAndNothingElseChanges) {
    const std::string source = "print('a') world.spawn('a')\nworld.spawn[[a]] world.find(\"a\")";
    const auto literals = findScriptNames(source).literals;
    EXPECT_EQ(literals.at(1).line, 2);
    const std::string changed = withLiteralsReplaced(source, literals, {{0, "it's\\\n1"}, {1, "]]\""}});
    EXPECT_THAT(literalsIn(changed), ElementsAre("world.spawn it's\\\n1", "world.spawn ]]\"", "world.find a"));
    EXPECT_TRUE(changed.starts_with("print('a') "));
}

} // namespace
} // namespace fw::test
