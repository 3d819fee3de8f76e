// What `record` does around the engine. godot_*_test.cpp have the real one.

#include "tests/app/program.h"
#include "tests/support/fake_godot.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class RecordCommand : public testing::Test {
protected:
    RecordCommand() { folder.write("my game/project.godot", godotSettings); }

    Outcome record(const std::string& game, const std::string& timeout = "100") {
        return recordWith(writeFakeGodot(folder, game).string(), timeout);
    }

    Outcome recordWith(const std::string& engine, const std::string& timeout = "100") {
        return runProgram({"record", "my game/project.godot", "--frames", "5", "-o", "out.jsonl", "--godot", engine,
                           "--timeout", timeout},
                          folder.path());
    }

    Outcome positionIn(int frame) {
        return runProgram(
            {"why", "out.jsonl", "--object", "moth", "--frame", std::to_string(frame), "--value", "position.x"},
            folder.path());
    }

    void expectRefusal(const std::string& message) {
        const Outcome outcome = record("touch '" + (folder.path() / "ran").string() + "'");
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_FALSE(exists(folder.path() / "ran"));
        EXPECT_FALSE(exists(folder.path() / "out.jsonl"));
    }

    TempFolder folder;
};

TEST_F(RecordCommand, WritesJustTheFramesAskedForAndTheWayToTheProject) {
    const Outcome outcome = record("connect; frames 0 100");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(readBytes(folder.path() / "out.jsonl"), testing::StartsWith(R"({"folder":"my game","kind":"profile")"));
    EXPECT_THAT(positionIn(5).out, HasSubstr("is 5 as frame 5 ends"));
    EXPECT_THAT(positionIn(6).err, HasSubstr("only of frames 0 to 5\n"));
}

TEST_F(RecordCommand, TheGameWritesOnlyToACopyWhichIsDeleted) {
    folder.write("shared/save.txt", "mine");
    create_directory_symlink(folder.path() / "shared", folder.path() / "my game/linked");
    create_directory_symlink(folder.path(), folder.path() / "my game/loop");
    create_symlink(folder.path() / "shared/save.txt", folder.path() / "my game/link.txt");
    create_symlink(folder.path() / "nothing", folder.path() / "my game/broken");
    const auto seen = folder.path() / "seen";
    const Outcome outcome =
        record("set -e; grep -q mine link.txt linked/save.txt; echo x | tee link.txt linked/save.txt "
               "new project.godot $XDG_DATA_HOME/save; printf %s $XDG_DATA_HOME >'" +
               seen.string() + "'; connect; frames 0 9");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(readBytes(folder.path() / "shared/save.txt"), "mine");
    EXPECT_EQ(readBytes(folder.path() / "my game/project.godot"), godotSettings);
    EXPECT_FALSE(exists(folder.path() / "my game/new"));
    EXPECT_FALSE(std::filesystem::exists(readBytes(seen)));
}

TEST_F(RecordCommand, TheCopyThatAKilledRecordingLeftIsDeletedByTheNext) {
    const auto seen = folder.path() / "seen";
    EXPECT_EQ(record("pwd | tr -d '\\n' >'" + seen.string() + "'; kill -KILL $PPID").status, -1);
    EXPECT_EQ(record("connect; frames 0 9").status, 0);
    EXPECT_FALSE(std::filesystem::exists(readBytes(seen)));
}

TEST_F(RecordCommand, AGameThatCrashesLeavesItsFramesAndItsLastWords) {
    const Outcome outcome = record("connect; frames 0 2; echo out of moths >&2; printf '{\"fra' >&3; kill -KILL $$");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("  out of moths\n"));
    EXPECT_THAT(outcome.err, HasSubstr("the game crashed in frame 3; the trace holds what was recorded"));
    EXPECT_THAT(positionIn(2).out, HasSubstr("is 2 as"));
    EXPECT_THAT(positionIn(3).err, HasSubstr("only of frames 0 to 2, since the game crashed in frame 3"));
}

TEST_F(RecordCommand, AGameThatQuitsEarlyIsAWarning) {
    const Outcome outcome = record("connect; frames 0 2");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("warning: the game quit after frame 2"));
    EXPECT_THAT(record("connect; frames 0 2; exit 3").err,
                HasSubstr("error: the game quit with status 3 after frame 2"));
}

TEST_F(RecordCommand, AGameThatHangsIsKilled) {
    const Outcome outcome = record("connect; frames 0 1; sleep 1000", "3");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the game hung for 3 s in frame 2"));
    EXPECT_THAT(positionIn(1).out, HasSubstr("is 1 as"));
}

TEST_F(RecordCommand, SoIsOneThatHangsWhileItIsPrepared) {
    permissions(
        folder.write("godot",
                     "#!/bin/sh\n[ $1 = --version ] && exec echo 3.2.3\necho framewalk: importing\nsleep 1000\n"),
        std::filesystem::perms::owner_all);
    EXPECT_THAT(recordWith("./godot", "1").err, HasSubstr("the game hung before it began, at this step: Importing"));
}

TEST_F(RecordCommand, AStreamThatIsCutOffKeepsItsWholeLines) {
    const Outcome outcome =
        record(R"(connect; frames 0 1; printf '{"frame":2,"kind":"log","object":"moth","message":"last"}\n{"fr' >&3)");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the game cut off its trace in frame 2"));
    EXPECT_THAT(runProgram({"why", "out.jsonl", "--object", "moth", "--frame", "2"}, folder.path()).out,
                HasSubstr("last"));
}

TEST_F(RecordCommand, AMalformedLineIsNamedAndTheRestIsKept) {
    const Outcome outcome = record("connect; frames 0 1; echo '{oops' >&3; frames 2 9");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the game's trace:8: warning: skipped this line"));
    EXPECT_THAT(positionIn(5).out, HasSubstr("is 5 as"));
}

TEST_F(RecordCommand, AValueThatLooksLikeTheEndOfAFrameIsNone) {
    const Outcome outcome = record(R"(connect; frames 0 1
        echo '{"frame":2,"kind":"values","object":"moth","component":0,"fields":{"art":{"kind":"frame"}}}' >&3; frames 2 9)");
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(positionIn(5).out, HasSubstr("is 5 as"));
}

TEST_F(RecordCommand, OnlyTheProcessWithTheTokenIsServed) {
    const Outcome outcome = record(R"(exec 4<>/dev/tcp/127.0.0.1/$FRAMEWALK_PORT 5<>/dev/tcp/127.0.0.1/$FRAMEWALK_PORT
        printf '%032d\n{"kind":"profile","engine":"Other"}\n{"frame":0,"kind":"frame"}\n' 0 >&5
        connect; frame 0
        (exec 6<>/dev/tcp/127.0.0.1/$FRAMEWALK_PORT) && exit 7
        frames 1 9)");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(readBytes(folder.path() / "out.jsonl"), Not(HasSubstr("Other")));
}

TEST_F(RecordCommand, AGameThatNeverRecordsLeavesTheOldTrace) {
    ASSERT_EQ(record("connect; frames 0 9").status, 0);
    EXPECT_THAT(record("echo no main scene; exit 4").err, HasSubstr("quit with status 4 before its recorder started"));
    EXPECT_THAT(
        record(R"(exec 3<>/dev/tcp/127.0.0.1/$FRAMEWALK_PORT; printf '%s\nhello\n' $FRAMEWALK_TOKEN >&3; sleep 1000)")
            .err,
        HasSubstr(R"(sent something that is no trace: "hello")"));
    EXPECT_THAT(positionIn(5).out, HasSubstr("is 5 as"));
}

TEST_F(RecordCommand, TheEngineMustBeGodot3) {
    EXPECT_THAT(recordWith("no/such/godot").err, HasSubstr(R"(there is no program "no/such/godot")"));
    EXPECT_THAT(recordWith("true").err, HasSubstr("this is not Godot"));
    permissions(folder.write("godot4", "#!/bin/sh\necho 4.3.stable.official\n"), std::filesystem::perms::owner_all);
    EXPECT_THAT(recordWith("./godot4").err, HasSubstr("this is Godot 4.3.stable.official, and only Godot 3"));
}

TEST_F(RecordCommand, RefusesProjectsThatItCannotRecord) {
    folder.write("my game/project.godot", "\xEF\xBB\xBF"
                                          "config_version = 5\r\n[application]\r\n");
    expectRefusal("this is a Godot 4 project");
    folder.write("my game/project.godot", "config_version=4\n");
    expectRefusal("the project has no main scene");
    folder.write("my game/project.godot", godotSettings);
    folder.write("my game/Moth.csproj", "");
    folder.write("my game/src/Moth.cs", "");
    expectRefusal("this is a C# project");
}

TEST_F(RecordCommand, NoOtherCommandStartsAGame) {
    const Outcome outcome =
        runProgram({"why", "my game/project.godot", "--object", "moth", "--frame", "1"}, folder.path());
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("framewalk record"));
}

} // namespace
} // namespace fw::test
