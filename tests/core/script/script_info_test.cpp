#include "core/script/script_info.h"

#include "core/scene/script_data.h"
#include "core/script/userdata.h"
#include "tests/core/script/script_run.h"
#include "tests/support/files.h"

#include <set>
#include <sstream>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(ScriptInfo, ListsPropertiesAsWrittenAndCallbacks) {
    const auto info = describeScript(R"(local label = "x"
        properties = {zoom = 2, on = true, label = label, up = {0, 1, 0}, at = vec(1), door = objectRef("d"), shot = prefabRef()}
        function update() end
        draw = update)",
                                     "a.lua");
    ASSERT_TRUE(info);
    EXPECT_EQ(info->properties, (Fields{{"zoom", 2},
                                        {"on", true},
                                        {"label", "x"},
                                        {"up", DVec3(0, 1, 0)},
                                        {"at", DVec3(1, 0, 0)},
                                        {"door", ObjectRef{"d"}},
                                        {"shot", PrefabRef{}}}));
    EXPECT_EQ(info->callbacks, (CallbackSet{Callback::Update, Callback::Draw}));
    EXPECT_TRUE(info->warnings.empty());
}

TEST(ScriptInfo, WarnsOfWhatWillSilentlyDoNothing) {
    const auto info = describeScript(R"(properties = {list = {"a", 1}, object = 1}
        function Update() end
        local function draw() end
        local function drew() end
        function init(self) drew() local r = self.object:component("Rules") r.rules[1].target = "a" self.rules[1] = 0 end)",
                                     "a.lua");
    Lines warnings;
    for (const Diagnostic& warning : info->warnings) {
        warnings.push_back(warning.text());
    }
    EXPECT_THAT(warnings, ElementsAre(HasSubstr(R"(cannot show the property "list")"), HasSubstr(R"(called "object")"),
                                      HasSubstr(R"(did you mean "update"?)"), HasSubstr("cannot be local"),
                                      HasSubstr("Rules.rules cannot be changed")));
    EXPECT_EQ(info->warnings.back().line, 5);
}

TEST(ScriptInfo, ReportsAFailingTopLevel) {
    for (const std::string source : {"\nx = = 1", "\nworld.find('a')", "\nwhile true do end", "\nproperties = 3"}) {
        EXPECT_THAT(describeScript(source, "a.lua").error().text(), testing::StartsWith("a.lua:2: ")) << source;
    }
}

TEST(ScriptInfo, NamesInlineScriptsBothWays) {
    EXPECT_EQ(InlineScript::of("Coin#12/glow", 1).name(), "Coin#/glow[1]");
    EXPECT_EQ(InlineScript::fromName("Coin#[0]"), (InlineScript{"Coin", "", 0}));
    EXPECT_EQ(InlineScript::fromName("a[1]/b[2]"), (InlineScript{"", "a[1]/b", 2}));
    EXPECT_EQ(InlineScript::fromName("door[1].lua"), std::nullopt);
    EXPECT_EQ(InlineScript::fromName("door[]"), std::nullopt);
}

/// Such as `vec`, `world.find`, `Object:remove` and `Object.id`.
std::set<std::string> annotatedNames() {
    const std::set<std::string> handles{"Vector", "Object", "Component"};
    std::set<std::string> names;
    std::string owner;
    std::istringstream lines(readBytes(sourceFolder() / "resources/lua/framewalk.lua"));
    for (std::string line; std::getline(lines, line);) {
        std::string first;
        std::string second;
        std::istringstream(line) >> first >> second;
        if (first == "---@class") {
            owner = second;
        } else if (first == "---@field" && handles.contains(owner) && second != "[string]") {
            names.insert(owner + "." + second);
        } else if (first == "function") {
            names.insert(second.substr(0, second.find('(')));
        } else if (second == "=") {
            names.insert(first);
        }
    }
    return names;
}

std::set<std::string> offeredNames() {
    std::set<std::string> names{"properties", "color", "list"};
    std::istringstream globals(evaluate(R"(
        local lua = [[ _G _VERSION assert coroutine error getmetatable ipairs math next pairs pcall print rawequal rawget
                       rawlen rawset select setmetatable string table tonumber tostring type utf8 xpcall ]]
        for name in pairs(_G) do if not lua:find("%s" .. name .. "%s") then print(name) end end
        for name in pairs(world) do print("world." .. name) end)"));
    for (std::string name; globals >> name;) {
        names.insert(name);
    }
    for (const std::string_view callback : namesOf(Callback{})) {
        names.emplace(callback);
    }
    for (const lua::BoxClass* box : {&lua::vectorClass(), &lua::objectClass(), &lua::componentClass()}) {
        for (const lua::Member& member : box->members) {
            names.insert(std::string(box->name) + (member.method ? ":" : ".") + member.name);
        }
    }
    return names;
}

TEST(LuaAnnotations, CoverTheApiAndNothingElse) {
    EXPECT_THAT(annotatedNames(), testing::ContainerEq(offeredNames()));
    EXPECT_TRUE(describeScript(readBytes(sourceFolder() / "resources/lua/framewalk.lua"), "framewalk.lua"));
}

TEST(LuaAnnotations, TheGuideNamesAllOfTheApi) {
    const std::string guide = readBytes(sourceFolder() / "docs/scripting.md");
    for (const std::string& name : offeredNames()) {
        EXPECT_THAT(guide, HasSubstr("`" + name.substr(name.find_last_of(".:") + 1))) << name;
    }
}

} // namespace
} // namespace fw::test
