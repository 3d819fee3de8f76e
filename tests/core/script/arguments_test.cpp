#include "core/script/script_info.h"
#include "tests/core/script/script_run.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Scene callingEachFrame(const std::string& call) {
    return sceneOf(
        {scripted("a", "function update(self) local o, c, v = self.object, world.currentComponent(), vec()\n_ = " +
                           call + " print('on') end")},
        {{"P", {object("p")}, {}}});
}

TEST(LuaArguments, WhatIsIgnoredIsAWarningOnceForItsLine) {
    for (const auto& [call, text] : {
             std::pair("world.find('a', 'b')", R"("find" takes at most 1 argument but is given 2)"),
             {"world:frame()", "takes no arguments"},
             {"o:isAlive(1)", "no arguments but is given 1"},
             {"o:send('e', 1, 2)", "at most 2 arguments but is given 3"},
             {"c:get('x', 0)", "at most 1"},
             {"v:length(v)", "no arguments"},
             {"vec(1, 2, 3, 4)", "at most 3"},
             {"v + {1, 2, 3, 4}", "three numbers"},
             {"v + {x = 1, y = 2, Z = 3}", R"("Z" of this vector is ignored)"},
             {"v + {1, 2, z = 3}", "in a list"},
             {"world.spawn('P', {}, 1)", "at most 2"},
             {"world.spawn('P', {enabled = 0})", "counts as true"},
             {"world.isKeyHeld('space')", R"("Space")"},
             {"o:alarm(12)", "0 to 11"},
             {"o:component('Rigidbody')", R"(did you mean "RigidBody")"},
         }) {
        ScriptRun run(callingEachFrame(call));
        EXPECT_THAT(run.through(2).problems, ElementsAre("a[0]:2 script-argument")) << call;
        EXPECT_THAT(run.texts, ElementsAre(HasSubstr(text)));
        EXPECT_EQ(run.logs.size(), 2U) << call;
    }
}

TEST(LuaArguments, SoundCallsGiveNoWarning) {
    for (const char* call :
         {"world.find('a', nil)", "v + {1, 2}", "v + {x = 1, y = 2}", "o:component('Mesh')", "o:component('mesh')",
          "world.isKeyHeld('Space')", "world.spawn('P', {enabled = false})"}) {
        EXPECT_THAT(ScriptRun(callingEachFrame(call)).through(2).problems, IsEmpty()) << call;
    }
}

TEST(LuaArguments, ThoseOfATopLevelAreFoundByARunAndWithoutOne) {
    const std::string source = "\nproperties = {door = objectRef('a', 'b')}";
    EXPECT_THAT(ScriptRun(sceneOf({scripted("a", source)})).through(0).problems, ElementsAre("a[0]:2 script-argument"));
    EXPECT_EQ(describeScript(source, "a.lua")->warnings.at(0).line, 2);
}

} // namespace
} // namespace fw::test
