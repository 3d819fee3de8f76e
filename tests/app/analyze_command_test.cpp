#include "tests/app/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <QProcess>

namespace fw::test {
namespace {

using testing::HasSubstr;

class AnalyzeCommand : public testing::Test {
protected:
    void writeScene(const std::string& more) {
        folder_.write("follow.lua",
                      "function update(self)\n  self.object.position = world.find('hero').position\nend\n");
        folder_.write("level.json", R"({"format": "framewalk-scene", "version": 1, )" + more + R"("objects": [
            {"id": "c1", "name": "Cam\u001b[2J", "components": [{"type": "Script", "file": "follow.lua"}]},
            {"id": "hero", "components": [{"type": "Script", "source": "function update(self) self.object.position = vec(world.time(), 0, 0) end"}]}]})");
    }

    Outcome analyze(const char* format) {
        return runProgram({"analyze", "level.json", "--frames", "3", "--format", format}, folder_.path());
    }

    /// Runs a line of bash, in which `$0` is the program, in a terminal. It presses Ctrl+C once that is offered.
    Outcome interrupted(const std::string& command) {
        folder_.write("run.sh", command);
        QProcess terminal;
        terminal.setWorkingDirectory(QString::fromStdString(folder_.path().string()));
        const std::string shell = "exec bash -c '. ./run.sh' '" + programPath().string() + "'";
        terminal.start("script", {"-qec", QString::fromStdString(shell), "/dev/null"});
        QByteArray shown;
        while (!shown.contains("Ctrl+C cancels") && terminal.waitForReadyRead(60'000)) {
            shown += terminal.readAll();
        }
        terminal.write("\x03");
        const int status = terminal.waitForFinished(60'000) ? terminal.exitCode() : -1;
        return {status, (shown + terminal.readAll()).toStdString(), {}};
    }

    TempFolder folder_;
};

TEST_F(AnalyzeCommand, ChecksTheScenesThatTheRunEntersWithTheProjectsNames) {
    const auto write = [&](const char* file, const std::string& objects) {
        folder_.write(file, R"({"format": "framewalk-scene", "version": 1, "objects": [)" + objects + "]}");
    };
    folder_.write("framewalk.json",
                  R"({"format": "framewalk-project", "version": 1, "name": "Game", "start": "level.json"})");
    write("title.json", R"({"id": "score", "persistent": true})");
    write("level.json", R"({"id": "door", "components": [{"type": "Script", "source":
        "function update() world.loadScene('more/cave.json') end function never() world.find('score') end"}]})");
    write("more/cave.json", R"({"id": "bat", "components": [{"type": "Script", "file": "bat.lua"}]})");
    folder_.write("lib/wings.lua", "return {}");
    folder_.write("more/bat.lua", "require('lib.wings')\nfunction never() world.find('score') world.find('moth') end");
    const Outcome outcome = analyze("text");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("did not enter. It began in level.json."));
    EXPECT_THAT(outcome.out,
                testing::AllOf(HasSubstr("1 note"), HasSubstr("moth"), HasSubstr("more/bat.lua:2"),
                               HasSubstr("This is in the scene more/cave.json"), testing::Not(HasSubstr("score"))));
}

TEST_F(AnalyzeCommand, GivesAFindingAsJson) {
    writeScene("");
    const Outcome outcome = analyze("json");
    EXPECT_EQ(outcome.status, 3);
    const auto report = nlohmann::json::parse(outcome.out);
    ASSERT_EQ(report.at("findings").size(), 1U);
    const auto& finding = report["findings"][0];
    EXPECT_EQ(finding.at("code"), "race");
    EXPECT_EQ(finding.at("objects"), nlohmann::json({"c1", "hero"}));
    EXPECT_EQ(finding.at("frame"), 1);
    EXPECT_EQ(finding.at("source"), "follow.lua:2");
    EXPECT_EQ(report.at("notes"), nlohmann::json::array());
}

TEST_F(AnalyzeCommand, PrintsTheEntryThatAcceptsARace) {
    writeScene("");
    const std::string text = analyze("text").out;
    EXPECT_THAT(
        text, testing::AllOf(HasSubstr("1. Race [race]"), HasSubstr("Not searched:"), testing::Not(HasSubstr("\x1b"))));
    const std::size_t entry = text.find('{', text.find("Accept:"));
    std::string pasted = R"("accepted": [)" + text.substr(entry, text.find('\n', entry) - entry) + "], ";
    writeScene(pasted);
    EXPECT_THAT(analyze("text").err, HasSubstr("reason"));
    writeScene(pasted.insert(pasted.rfind('"'), "It is meant to trail"));
    const Outcome accepted = analyze("text");
    EXPECT_EQ(accepted.status, 0);
    EXPECT_THAT(accepted.out, HasSubstr("No bug found in what was searched, 1 accepted."));
}

TEST_F(AnalyzeCommand, ANoteLeavesTheStatusAndABrokenSceneDoesNot) {
    writeScene(
        R"("accepted": [{"code": "race", "objects": ["c1", "hero"], "reason": "Trails"}, {"code": "lost-write", "objects": ["gone"], "reason": "Old"}], )");
    const Outcome outcome = analyze("json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(nlohmann::json::parse(outcome.out).at("notes").at(0).at("code"), "stale-acceptance");
    writeScene("oops");
    EXPECT_EQ(analyze("json").status, 1);
}

TEST_F(AnalyzeCommand, SearchesATraceWithoutRerunsAndOnlyASceneNeedsFrames) {
    folder_.write("far.jsonl", R"({"frame": 3, "kind": "call", "call": "Tick", "object": "a", "seq": 0}
{"frame": 7, "kind": "error", "message": "boom", "object": "a", "source": "a.cs:4"}
)");
    const auto run = [&](const std::vector<std::string>& words) { return runProgram(words, folder_.path()); };
    const Outcome whole = run({"analyze", "far.jsonl"});
    EXPECT_EQ(whole.status, 3);
    EXPECT_THAT(whole.out,
                testing::AllOf(HasSubstr("Error [error]"), HasSubstr("a.cs:4"), HasSubstr("need not repeat")));
    EXPECT_EQ(run({"analyze", "far.jsonl", "--frames", "6"}).status, 0);
    EXPECT_THAT(run({"analyze", "far.jsonl", "--frames", "2"}).err, HasSubstr("begins only with frame 3"));
    EXPECT_THAT(run({"races", "far.jsonl", "--frames", "9"}).err, HasSubstr("cannot be run again"));
    writeScene("");
    EXPECT_EQ(run({"analyze", "level.json"}).status, 2);
}

TEST_F(AnalyzeCommand, ShowsProgressInATerminalUntilCtrlC) {
    writeScene("");
    const Outcome outcome = interrupted("exec \"$0\" analyze level.json --frames 100000000");
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("Searching: 0 %"), HasSubstr("before the search was cancelled")));
    EXPECT_EQ(outcome.status, 130);
}

TEST_F(AnalyzeCommand, ReadingATraceShowsInATerminalAndCanBeCancelled) {
    const std::string endless = R"( <(trap '' INT; yes '{"frame":0,"kind":"frame"}'))";
    std::filesystem::create_symlink("/dev/fd/7", folder_.path() / "t.jsonl");
    for (const std::string command :
         {"analyze t.jsonl", "why t.jsonl --object a --frame 0", "diff t.jsonl /dev/fd/8"}) {
        const Outcome outcome = interrupted("exec \"$0\" " + command + " 7<" + endless + " 8<" + endless);
        EXPECT_THAT(outcome.out, HasSubstr(command.starts_with("diff") ? "Comparing" : "Reading the trace"));
        EXPECT_EQ(outcome.status, 130) << outcome.out;
    }
}

} // namespace
} // namespace fw::test
