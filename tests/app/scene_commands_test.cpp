#include "tests/app/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace fw::test {
namespace {

using testing::HasSubstr;

class SceneCommands : public testing::Test {
protected:
    SceneCommands() {
        writeScene("сцена 1.json", R"({"id": "a", "position": [1, 0.1, 0], "components": [{"type": "Probe"}]},
                                      {"id": "b", "name": "Bee", "parent": "a", "position": [0, 0, 2.50]})");
    }

    void writeScene(const std::string& name, const std::string& objects) {
        folder.write(name, "{\"format\": \"framewalk-scene\", \"version\": 1, \"objects\": [\n" + objects + "]}");
    }

    [[nodiscard]] Outcome framewalk(const std::vector<std::string>& arguments) const {
        return runProgram(arguments, folder.path());
    }
    [[nodiscard]] std::string bytesOf(const std::string& name) const { return readBytes(folder.path() / name); }

    TempFolder folder;
    const std::string scene = "сцена 1.json";
};

TEST_F(SceneCommands, RunPrintsASummaryWithoutOutputs) {
    const Outcome outcome = framewalk({"run", scene, "--frames", "3"});

    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "Ran 3 frames: 2 objects, 0 warnings, 0 errors.\n");
    EXPECT_EQ(outcome.err, "");
}

TEST_F(SceneCommands, RunAppliesTheRecordingAndWritesTheState) {
    folder.write("in.jsonl", R"({"frame": 2, "do": "disable", "target": "a"})");

    const Outcome outcome = framewalk({"run", scene, "--frames=2", "--input", "in.jsonl", "--state", "-"});

    EXPECT_EQ(nlohmann::json::parse(outcome.out), R"({"frame": 2, "objects": [
        {"id": "a", "name": "a", "parent": null, "selfEnabled": false, "enabled": false, "position": [1, 0.1, 0]},
        {"id": "b", "name": "Bee", "parent": "a", "selfEnabled": true, "enabled": false, "position": [1, 0.1, 2.5]}]})"_json);
}

TEST_F(SceneCommands, RunWritesTheSameTraceToAFileAsToStandardOutput) {
    for (const std::string format : {"jsonl", "text", "perfetto"}) {
        const Outcome shown = framewalk({"run", scene, "--frames", "2", "--trace", "-", "--trace-format", format});
        const Outcome saved = framewalk({"run", scene, "--frames", "2", "--trace", "out", "--trace-format", format});

        EXPECT_THAT(shown.out, HasSubstr("update"));
        // Closing the world is not part of it.
        EXPECT_THAT(shown.out, testing::Not(testing::ContainsRegex(
                                   R"re("call":"destroy"|destroy [ab]:|"framewalk","name":"destroy)re")));
        EXPECT_EQ(bytesOf("out"), shown.out);
        EXPECT_EQ(saved.out, "");
        EXPECT_EQ(nlohmann::json::accept(shown.out), format == "perfetto");
    }
}

TEST_F(SceneCommands, AWarningIsFineButAScriptErrorIsNot) {
    writeScene(
        "warns.json",
        R"({"id": "a", "components": [{"type": "Rules", "rules": [{"on": "init", "do": "remove", "target": "x"}]}]})");
    writeScene(
        "fails.json",
        R"json({"id": "a", "components": [{"type": "Script", "source": "function update() error('no\\27[2J') end"}]})json");

    const Outcome warned = framewalk({"run", "warns.json", "--frames", "1"});
    const Outcome failed = framewalk({"run", "fails.json", "--frames", "2", "--state", "state.json"});

    EXPECT_EQ(warned.status, 0);
    EXPECT_THAT(warned.err, HasSubstr(R"(warns.json: warning: frame 0, load, object "a", rule 0: )"));
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.err, HasSubstr(R"(no\x1b[2J)"));
    EXPECT_THAT(bytesOf("state.json"), HasSubstr(R"("frame": 2)"));
}

TEST_F(SceneCommands, BadInputAndUnwritableOutputGiveStatusOne) {
    folder.write("bad.jsonl", "{");
    for (const auto& [option, file] :
         {std::pair("--input", "bad.jsonl"), std::pair("--input", "none.jsonl"), std::pair("--plugin", "none.so"),
          std::pair("--trace", "none/t.jsonl"), std::pair("--state", "none/s.json")}) {
        const Outcome outcome = framewalk({"run", scene, "--frames", "1", option, file});
        EXPECT_EQ(outcome.status, 1) << file;
        EXPECT_THAT(outcome.err, HasSubstr(file));
    }
}

TEST_F(SceneCommands, RunNeverOverwritesItsInput) {
    writeScene("a.json", "");
    const std::string before = bytesOf("a.json");

    EXPECT_EQ(framewalk({"run", "a.json", "--frames", "1", "--trace", "./a.json"}).status, 2);
    EXPECT_EQ(bytesOf("a.json"), before);
}

TEST_F(SceneCommands, CheckGoesThroughEveryFile) {
    writeScene("odd.json", R"({"nmae": "x"})");
    writeScene("bad.json", R"({"scale": 1})");

    const Outcome outcome = framewalk({"check", "bad.json", scene, "odd.json"});

    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "bad.json:2:11: error: \"scale\": expected an array of 3 numbers, found the number 1\n"
                           "odd.json:2:2: warning: unknown field \"nmae\" is ignored; did you mean \"name\"?\n");
    EXPECT_EQ(framewalk({"check", "odd.json"}).status, 0);
    EXPECT_EQ(framewalk({"check", "--strict", "odd.json"}).status, 1);
}

TEST_F(SceneCommands, FmtIsStableInPlaceAndElsewhere) {
    ASSERT_EQ(framewalk({"fmt", scene, "-o", "copy.json"}).status, 0);
    const std::string once = bytesOf("copy.json");
    ASSERT_EQ(framewalk({"fmt", "copy.json"}).status, 0);

    EXPECT_THAT(once, HasSubstr("\n      \"position\": [0, 0, 2.50]\n"));
    EXPECT_EQ(bytesOf("copy.json"), once);
    EXPECT_EQ(framewalk({"fmt", scene, "-o", "-"}).out, once);
}

#ifdef __linux__
TEST_F(SceneCommands, ANameForStandardOutputDoesNotReplaceTheFileBehindIt) {
    folder.write("log", "before\n");

    const Outcome outcome =
        runProcess("sh", {"-c", R"("$0" fmt "$1" -o /dev/stdout >>log)", programPath(), scene}, folder.path());

    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(bytesOf("log"), testing::StartsWith("before\n{"));
}
#endif

TEST_F(SceneCommands, FmtLeavesABadFileAlone) {
    folder.write("bad.json", "{\n  oops");

    const Outcome outcome = framewalk({"fmt", "bad.json"});

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::StartsWith("bad.json:2:3: error: syntax error"));
    EXPECT_EQ(bytesOf("bad.json"), "{\n  oops");
}

} // namespace
} // namespace fw::test
