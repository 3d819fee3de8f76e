#include "serialization/run/run_file.h"
#include "tests/app/program.h"

#include <framewalk/scene_file.h>

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class DebugCommands : public testing::Test {
protected:
    void SetUp() override {
        folder_.write("scene.json", R"({"format": "framewalk-scene", "version": 1, "objects": [
            {"id": "d1", "name": "Door", "components": [{"type": "Probe"}]},
            {"id": "guard", "components": [{"type": "Rules", "rules": [{"on": "update", "if": {"frame": 2}, "do": "disable", "target": "d1"}]}]},
            {"id": "thief", "components": [{"type": "Rules", "rules": [{"on": "onKey", "do": "move", "target": "d1", "position": [1, 0, 0]}]}]},
            {"id": "wind", "components": [{"type": "Rules", "rules": [{"on": "onKey", "do": "move", "target": "d1", "position": [2, 0, 0]}]}]}]})");
        folder_.write("keys.jsonl", R"({"frame": 3, "key": "A", "down": true})");
    }

    Outcome run(const std::vector<std::string>& arguments) { return runProgram(arguments, folder_.path()); }

    TempFolder folder_;
};

TEST_F(DebugCommands, WhyTellsWhoWroteAValue) {
    folder_.write("hero.lua", "function init(self)\n  self.stats = {hp = 8}\nend\nfunction update(self)\n  "
                              "self.stats.hp = self.stats.hp - 0.1\nend\n");
    folder_.write("game.json", R"({"format": "framewalk-scene", "version": 1, "objects": [
        {"id": "h1", "name": "Hero", "components": [{"type": "Script", "file": "hero.lua"}, {"type": "Spin"}, {"type": "Spin"}]}]})");
    const auto why = [&](const char* value, const char* file = "game.json") {
        return run({"why", file, "--object", "Hero", "--frame", "2", "--value", value});
    };
    const Outcome hp = why("stats.hp");
    EXPECT_EQ(hp.status, 0);
    EXPECT_EQ(hp.out, "stats.hp of Hero is 7.8 as frame 2 ends.\n"
                      "  7.9 → 7.8: Hero's Script hero.lua (h1), in update of frame 2 (hero.lua:5)\n"
                      "  8 → 7.9: Hero's Script hero.lua (h1), in update of frame 1 (hero.lua:5)\n"
                      "  nil → 8, by replacing stats: Hero's Script hero.lua (h1), in init of frame 0 (hero.lua:2)\n"
                      "There were no other writes.\n");
    EXPECT_EQ(why("Spin[2].speed").out,
              "Spin[2].speed of Hero is 90 as frame 2 ends.\nNothing has written it: it is as the object began.\n");
    for (const auto& [value, error] :
         {std::pair("stast", R"(Hero has no value "stast" in frame 2; did you mean "stats"?)"),
          {"speed", "give Spin[1].speed or Spin[2].speed"},
          {"stats..hp", "is no value's name"},
          {"position.w", "has no value"},
          {"stats.mp", "has no value"}}) {
        const Outcome refused = why(value);
        EXPECT_EQ(refused.status, 1) << value;
        EXPECT_THAT(refused.err, HasSubstr(error));
    }

    ASSERT_EQ(run({"run", "game.json", "--frames", "3", "--trace", "a.jsonl"}).status, 0);
    for (const std::string end : {"\r", "\r\n"}) {
        folder_.write("hero.lua", "#!lua" + end + "function init(self) --" + end + "self.s = [[a" + end + "b]] end");
        EXPECT_THAT(why("s").out, AllOf(HasSubstr("(hero.lua:3)"), HasSubstr(R"(is "a\nb")")));
    }
    folder_.write("hero.lua", "function init(self)\nself.stats = = 1 end");
    EXPECT_THAT(why("stats.hp").err, HasSubstr("hero.lua:2"));
    EXPECT_THAT(why("stats.hp", "a.jsonl").out,
                AllOf(HasSubstr("7.9 → 7.8: Hero's Script hero.lua (h1), in update of frame 2\n"),
                      HasSubstr("a trace holds only")));
}

TEST_F(DebugCommands, WhyAnswersFromASceneOrItsTrace) {
    ASSERT_EQ(run({"run", "scene.json", "--frames", "4", "--trace", "a.jsonl"}).status, 0);
    for (const std::string file : {"scene.json", "a.jsonl"}) {
        const Outcome outcome = run({"why", file, "--object", "Door", "--frame", "4"});
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.out, HasSubstr("Door (d1) is disabled in frame 4. guard asked for that in update of frame "
                                           "2 (rule 0); it took effect in frame 3."));
    }
    const Outcome typo = run({"why", "scene.json", "--object", "gaurd", "--frame", "1"});
    EXPECT_EQ(typo.status, 1);
    EXPECT_THAT(typo.err, HasSubstr(R"(did you mean "guard"?)"));
}

TEST_F(DebugCommands, RacesFindsWhatOnlyTheRecordingBringsOut) {
    const Outcome clean = run({"races", "scene.json", "--frames", "4"});
    EXPECT_EQ(clean.status, 0);
    EXPECT_EQ(clean.out, "No race found; 23 other orders tried.\n");
    const Outcome found = run({"races", "scene.json", "--frames", "4", "--input", "keys.jsonl"});
    EXPECT_EQ(found.status, 3);
    EXPECT_THAT(found.out, AllOf(HasSubstr("thief and wind race in onKey"), HasSubstr("frame 3"),
                                 testing::Not(HasSubstr("guard"))));
}

TEST_F(DebugCommands, ASavedRunBringsItsRecording) {
    const Registry registry = Registry::withBuiltIns();
    const RunSetup setup{loadScene(folder_.path() / "scene.json", registry)->scene, {{3, KeyInput{"A", true}}}, 4};
    ASSERT_TRUE(saveRun({setup, {}}, folder_.path() / "bug.fwrun", registry));
    EXPECT_EQ(run({"races", "bug.fwrun", "--frames", "4"}).status, 3);
    EXPECT_THAT(run({"analyze", "bug.fwrun"}).out, HasSubstr("[race]"));
    EXPECT_THAT(run({"why", "bug.fwrun", "--object", "thief", "--frame", "3"}).out, HasSubstr("got onKey (A)"));
}

TEST_F(DebugCommands, DiffShowsTheFirstDifference) {
    run({"run", "scene.json", "--frames", "4", "--trace", "a.jsonl"});
    run({"run", "scene.json", "--frames", "3", "--trace", "short.jsonl"});
    run({"run", "scene.json", "--frames", "4", "--trace", "b.jsonl", "--input", "keys.jsonl"});
    EXPECT_EQ(run({"diff", "a.jsonl", "a.jsonl"}).status, 0);
    const Outcome differs = run({"diff", "a.jsonl", "b.jsonl"});
    EXPECT_EQ(differs.status, 3);
    EXPECT_THAT(differs.out, AllOf(HasSubstr("in frame 3"), HasSubstr("b.jsonl:"), HasSubstr("onKey")));
    EXPECT_THAT(run({"diff", "a.jsonl", "short.jsonl"}).out, HasSubstr("the second has ended"));
    EXPECT_EQ(run({"diff", "scene.json", "scene.json"}).status, 1);
    EXPECT_EQ(run({"diff", "a.jsonl", "none.jsonl"}).status, 1);
}

TEST_F(DebugCommands, DiffOverlooksSpacingAndTheOrderOfKeys) {
    folder_.write("a.jsonl", R"({"kind":"log","frame":1,"value":[1.0]})");
    folder_.write("b.jsonl", "{ \"frame\": 1, \"value\": [1], \"kind\": \"log\" }\r\n\r\n");
    EXPECT_EQ(run({"diff", "a.jsonl", "b.jsonl"}).out, "The traces are the same: 1 record.\n");
}

TEST_F(DebugCommands, DiffShowsAHazardsCountOnlyIfNothingElseDiffers) {
    const auto write = [&](const char* name, int count, int frame) {
        folder_.write(name, R"({"kind": "warning", "frame": 1, "count": )" + std::to_string(count) + "}\n" +
                                R"({"kind": "log", "frame": )" + std::to_string(frame) + "}\n");
    };
    write("a.jsonl", 7, 8);
    write("b.jsonl", 8, 9);
    write("c.jsonl", 8, 8);
    EXPECT_THAT(run({"diff", "a.jsonl", "b.jsonl"}).out, HasSubstr(R"("frame" is 8 in the first and 9)"));
    const Outcome counted = run({"diff", "a.jsonl", "c.jsonl"});
    EXPECT_EQ(counted.status, 3);
    EXPECT_THAT(counted.out, HasSubstr(R"("count" is 7 in the first and 8)"));
}

TEST_F(DebugCommands, DiffTellsLongNumbersApart) {
    folder_.write("a.jsonl", R"({"kind": "call", "frame": 1, "object": 18446744073709551615})");
    folder_.write("b.jsonl", R"({"kind": "call", "frame": 1, "object": 18446744073709551614})");
    EXPECT_EQ(run({"diff", "a.jsonl", "b.jsonl"}).status, 3);
}

TEST_F(DebugCommands, WhyAnswersOfATraceAsOfItsRunWhateverItsName) {
    folder_.write("far.json", R"({"format": "framewalk-scene", "version": 1, "objects": [
        {"id": "eye", "components": [{"type": "Camera"}]}, {"id": "off", "enabled": false},
        {"id": "far", "position": [0, 0, 99], "components": [{"type": "Culling"}, {"type": "Mesh"}]}]})");
    run({"run", "far.json", "--frames", "1", "--trace", "far.log"});
    const auto why = [&](const char* file, const char* id) {
        return run({"why", file, "--object", id, "--frame", "1"}).out;
    };
    EXPECT_THAT(why("far.log", "far"),
                AllOf(HasSubstr("far was culled for eye"), testing::Not(HasSubstr("was drawn"))));
    for (const char* id : {"far", "off", "eye"}) {
        EXPECT_EQ(why("far.log", id), why("far.json", id));
    }
    EXPECT_THAT(run({"races", "far.log", "--frames", "1"}).err, HasSubstr("this is a trace"));
}

TEST_F(DebugCommands, WhyRoundsNumbersThatEveryTraceKeeps) {
    folder_.write(
        "a.json",
        R"({"format": "framewalk-scene", "version": 1, "objects": [{"id": "a", "components": [{"type": "Script",
        "source": "function update(self) self.object.position = vec(7.9000006, 0, 0) self.object:send('e', 0.1 + 0.2) end"}]}]})");
    EXPECT_THAT(run({"why", "a.json", "--object", "a", "--frame", "1"}).out,
                AllOf(HasSubstr("\nupdate\n  a got update in frame 1.\n  a asked to move a to (7.9, 0, 0) in"),
                      HasSubstr("= 0.3 to a")));
    for (const std::string format : {"jsonl", "text", "perfetto"}) {
        ASSERT_EQ(run({"run", "a.json", "--frames", "1", "--trace", format, "--trace-format", format}).status, 0);
        EXPECT_THAT(readBytes(folder_.path() / format),
                    AllOf(HasSubstr("7.9000006"), HasSubstr("0.30000000000000004")));
    }
}

TEST_F(DebugCommands, TheEditorChecksItsInputBeforeItOpensAWindow) {
    const Outcome alone = run({"--input", "keys.jsonl"});
    EXPECT_EQ(alone.status, 2);
    EXPECT_THAT(alone.err, HasSubstr("framewalk SCENE --input keys.jsonl"));
    folder_.write("bad.jsonl", "\n{\"frame\": 1, \"dt\": -1}");
    const Outcome bad = run({"scene.json", "--input", "bad.jsonl"});
    EXPECT_EQ(bad.status, 1);
    EXPECT_THAT(bad.err, HasSubstr("bad.jsonl:2:20"));
    EXPECT_THAT(run({"keys.jsonl", "--input", "keys.jsonl"}).err, HasSubstr("holds no scene to run"));
    EXPECT_THAT(run({"scene.json", "--input", "keys.jsonl"}).err, HasSubstr("needs a display"));
}

TEST_F(DebugCommands, ATraceDoesNotReplaceTheScenesScript) {
    const auto script = folder_.write("a.lua", "x = 1");
    folder_.write("a.json", R"({"format": "framewalk-scene", "version": 1, "objects": [
        {"id": "a", "components": [{"type": "Script", "file": "a.lua"}]}]})");
    EXPECT_EQ(run({"run", "a.json", "--frames", "1", "--trace", "a.lua"}).status, 2);
    EXPECT_EQ(readBytes(script), "x = 1");
}

TEST_F(DebugCommands, WhyCallsAScriptInTheSceneByItsObjectsName) {
    folder_.write("a.json", R"({"format": "framewalk-scene", "version": 1, "objects": [{"id": "q7x", "name": "Bomb",
        "components": [{"type": "Script", "source": "function update(self) self.object:remove() end"}]}]})");
    EXPECT_THAT(run({"why", "a.json", "--object", "q7x", "--frame", "1"}).out, HasSubstr("(Bomb[0]:1)"));
}

} // namespace
} // namespace fw::test
