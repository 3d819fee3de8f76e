#include "core/references/script_paths.h"

#include "core/references/reference_tracker.h"
#include "core/scene/script_data.h"
#include "tests/core/script/script_project.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(ScriptPaths, AreFoundAndFollowTheirFiles) {
    const std::string source = R"(local util = require 'lib.util' -- require("lib.util")
        local load, levels = world.loadScene, {"two.json", "other.json"}
        function init() load("./two.json") require("lib.odd") thing.require("lib.util") print("lib.util") end)";
    Lines found;
    for (const ScriptPath& use : findScriptPaths(source)) {
        found.push_back(std::to_string(use.literal.line) + " " + use.path + (use.isArgument ? "" : "?"));
    }
    EXPECT_THAT(found, ElementsAre("1 lib/util.lua", "2 two.json?", "2 other.json?", "3 two.json", "3 lib/odd.lua"));

    const std::map<std::string, std::string> moves{
        {"lib/util.lua", "my code/ütil.lua"}, {"two.json", "a/2.json"}, {"lib/odd.lua", "v1.0/odd.lua"}};
    const auto moved =
        withPathsMoved(source, [&](const std::string& path) { return moves.contains(path) ? moves.at(path) : path; });
    EXPECT_EQ(moved.source, R"(local util = require 'my code.ütil' -- require("lib.util")
        local load, levels = world.loadScene, {"a/2.json", "other.json"}
        function init() load("a/2.json") require("lib.odd") thing.require("lib.util") print("lib.util") end)");
    ASSERT_EQ(moved.stuck.size(), 1U);
    EXPECT_EQ(moved.stuck[0].path, "lib/odd.lua");
}

class NewScriptIds : public ScriptProject {
protected:
    /// What the script prints once the object `b` has become `z`.
    Lines printedAfterNewId(const SceneObject& script) {
        const Scene before = placed(sceneOf({script, object("b"), object("c")}));
        ReferenceIndex index{SceneFolder(before)};
        ReferenceTracker tracker(index, before, {.ids = {{"b", "z"}}});
        tracker.record({}, script);
        Scene after = before;
        after.objects[1].id = "z";
        EXPECT_THAT(tracker.restore(after, scriptRegistry()), IsEmpty());
        EXPECT_THAT(checked(after), IsEmpty());
        return ScriptRun(after).through(0).logs;
    }
};

TEST_F(NewScriptIds, ReachTheItemsOfLists) {
    const std::string print = "} function init(self) print(table.unpack(self.stops)) end";
    for (const std::string list : {"list('object', 'c', '', 'b')", "{objectRef('c'), objectRef('b')}"}) {
        EXPECT_THAT(printedAfterNewId(scripted("a", "properties = {stops = " + list + print)), ElementsAre("c\tz"))
            << list;
    }
    for (const ValueList& given : {ValueList{"b", "c", "b"},
                                   {ObjectRef{"b"}, ObjectRef{"c"}, ObjectRef{"b"}},
                                   {"b", "", ObjectRef{"c"}, ObjectRef{"b"}}}) {
        EXPECT_THAT(
            printedAfterNewId(scripted("a", "properties = {stops = list('object')" + print, {{"stops", given}})),
            ElementsAre("z\tc\tz"));
    }
}

TEST_F(NewScriptIds, ReachWhatModulesName) {
    write("outer.lua", "return require('inner')");
    write("inner.lua", "return {declared = {door = objectRef('b')}, find = function() return world.find('b') end}");
    EXPECT_THAT(printedAfterNewId(scripted("a", "local m = require('outer') properties = m.declared "
                                                "function init(self) print(self.door, m.find()) end")),
                ElementsAre("z\tz"));
}

} // namespace
} // namespace fw::test
