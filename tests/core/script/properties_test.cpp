#include "core/script/script_info.h"
#include "tests/core/script/script_run.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* declaresAllKinds = R"(
    properties = {speed = 2.0, tint = color("#FF8800"), stops = list("object", "b"), marks = list("number", 1, 2, 3),
                  words = {"x", "y"}, path = list("vector"), shots = {prefabRef("P")}, target = objectRef()}
    function init(self) self.count, self.pair = 0, {at = {1, 2, 3}} end
    function update(self)
      print(self.speed, self.tint, #self.stops, self.stops[1], table.concat(self.marks), table.concat(self.words),
            self.path[1], #self.shots, self.target)
    end)";

TEST(LuaProperties, ColoursAndListsAreDescribed) {
    const auto info = describeScript(declaresAllKinds, "a.lua");
    ASSERT_TRUE(info) << info.error().text();
    EXPECT_EQ(info->properties, (Fields{{"speed", 2},
                                        {"tint", Color{255, 136, 0}},
                                        {"stops", ValueList{ObjectRef{"b"}}},
                                        {"marks", ValueList{1, 2, 3}},
                                        {"words", ValueList{"x", "y"}},
                                        {"path", ValueList{}},
                                        {"shots", ValueList{PrefabRef{"P"}}},
                                        {"target", ObjectRef{}}}));
    EXPECT_EQ(
        info->listItems,
        (Fields{{"stops", ObjectRef{}}, {"marks", 0}, {"words", ""}, {"path", DVec3(0)}, {"shots", PrefabRef{}}}));
    EXPECT_EQ(*info->convert("marks", DVec3(4, 5, 6)), Value(ValueList{4, 5, 6}));
    EXPECT_THAT(info->convert("path", ValueList{DVec3(1), "x"}).error().message, HasSubstr("item 2"));
    EXPECT_THAT(describeScript("x = list('numbers')", "a").error().message, HasSubstr(R"(did you mean "number")"));
    EXPECT_THAT(describeScript("x = list('number', 1, 'a')", "a").error().message, HasSubstr("#3"));
}

TEST(LuaProperties, ComeIntoSelfFromDefaultsAndFromTheScene) {
    const Fields given{{"tint", "#0000FF"},
                       {"stops", ValueList{"gone", ObjectRef{}, ObjectRef{"a"}, "b"}},
                       {"marks", DVec3(4, 5, 6)},
                       {"words", ValueList{1, "z"}},
                       {"path", ValueList{DVec3(1, 2, 3)}},
                       {"shots", ValueList{"", "P", "Q"}}};
    ScriptRun run(sceneOf({scripted("a", declaresAllKinds), scripted("b", declaresAllKinds, given)}));
    EXPECT_THAT(run.through(1).logs, ElementsAre("2.0\t#ff8800\t1\tb\t123\txy\tnil\t1\tnil",
                                                 "2.0\t#0000ff\t2\ta\t456\t1z\t(1, 2, 3)\t2\tnil"));
    EXPECT_THAT(run.problems, IsEmpty());
}

TEST(LuaProperties, ScriptsKeepTheirOwnColorAndList) {
    ScriptRun run(sceneOf({scripted("a", "list = list or {1} print(#list, color)"),
                           scripted("b", "function list(n) return n end print(list(2))"),
                           scripted("c", "function init() print(color(3)) end"),
                           scripted("d", "function _G.color(n) return n, n end")}));
    EXPECT_THAT(run.through(0).logs, ElementsAre("1\tnil", "2", "3\t3"));
}

Scene spawningWith(const std::string& options) {
    SceneObject root = scripted("root", declaresAllKinds, {{"speed", 3}, {"target", "b"}});
    root.components.push_back(
        scripted("", "properties = {extra = 0} function init(self) print(self.extra) end").components[0]);
    return sceneOf({scripted("a", "function init(self)\nworld.spawn('P', " + options + ") end"), object("b")},
                   {{"P", {root, object("a", "root")}, {}}});
}

TEST(LuaProperties, OfASpawnAreThereInInit) {
    ScriptRun run(spawningWith(
        "{rotation = {0, 90, 0}, scale = 2, properties = {speed = 9, extra = 1, target = self.object, "
        "stops = {self.object}, marks = {7, 8, 9}, tint = color('#010203'), path = {{x = 1, y = 2, z = 3}}}}"));
    EXPECT_THAT(run.through(1).logs, ElementsAre("1", "9.0\t#010203\t1\ta\t789\txy\t(1, 2, 3)\t1\ta"));
    EXPECT_THAT(run.problems, IsEmpty());
    EXPECT_EQ(run.object("P#1").transform(), (Transform{Vec3(0), {0, 90, 0}, Vec3(2)}));
}

TEST(LuaProperties, OfASpawnThatDoNotFitAreToldAtItsLine) {
    for (const auto& [properties, text] :
         {std::pair("{sped = 9}", R"(did you mean "speed"?)"), {"{speed = 'x'}", "expected a number"}}) {
        ScriptRun run(spawningWith(std::string("{properties = ") + properties + "}"));
        EXPECT_THAT(run.through(1).problems, ElementsAre("a[0]:2 script-property"));
        EXPECT_THAT(run.texts, ElementsAre(HasSubstr(text)));
        EXPECT_THAT(run.logs.back(), testing::StartsWith("3.0"));
    }
    EXPECT_THAT(ScriptRun(spawningWith("{properties = {9}}")).through(0).texts, ElementsAre(HasSubstr("need names")));
}

TEST(LuaProperties, ASetGivesTheSameTypedOrFromAFile) {
    const auto after = [](const Fields& fields) {
        ScriptRun run(sceneOf({scripted("a", declaresAllKinds), object("b")}));
        Action action = act(ActionKind::Set, "a");
        action.properties = fields;
        run.through(0).world().queueInput(action);
        run.through(1);
        return std::tuple(run.logs, run.texts, run.fields("a"));
    };
    const auto typed = after({{"speed", 4},
                              {"tint", Color{0, 0, 0}},
                              {"marks", ValueList{7, 8, 9}},
                              {"target", ObjectRef{"b"}},
                              {"stops", ValueList{}},
                              {"count", 5},
                              {"pair", Fields{{"at", ValueList{4, 5, 6}}}}});
    EXPECT_THAT(std::get<0>(typed), ElementsAre("4.0\t#000000\t0\tnil\t789\txy\tnil\t1\tb"));
    EXPECT_EQ(*findField(std::get<2>(typed), "count"), Value(5));
    EXPECT_EQ(typed, after({{"speed", 4},
                            {"tint", "#000000"},
                            {"marks", DVec3(7, 8, 9)},
                            {"target", "b"},
                            {"stops", ValueList{}},
                            {"count", 5},
                            {"pair", Fields{{"at", DVec3(4, 5, 6)}}}}));
    const auto refused = after({{"cuont", 1}, {"speed", "x"}, {"object", 1}});
    EXPECT_THAT(std::get<1>(refused),
                ElementsAre(HasSubstr(R"(did you mean "count")"), HasSubstr("a number"), HasSubstr("own object")));
    EXPECT_EQ(std::get<2>(refused), std::get<2>(after({})));
}

} // namespace
} // namespace fw::test
