#include "editor/model/base/preference_keys.h"
#include "editor/model/base/qt_text.h"
#include "editor/panels/script/code_editor.h"
#include "serialization/trace/trace_reader.h"
#include "tests/editor/support/dialog_script.h"
#include "tests/editor/support/play_test.h"
#include "tests/support/fake_godot.h"

#include <QLabel>
#include <QTextBlock>

namespace fw::test {
namespace {

class LiveGame : public PlayTest {
protected:
    using Mode = PlaySession::Mode;

    /// Gives what the window asked.
    std::string debugFake(const std::string& game, const QString& answer = "Run the Game") {
        settings.setValue(preference::godot, pathText(writeFakeGodot(folder, game)));
        return debug(folder.write("moth/project.godot", godotSettings), answer);
    }

    std::string debug(const std::filesystem::path& project, const QString& answer = "Run the Game") {
        DialogScript dialogs({pathText(project), answer});
        trigger("debugGame");
        return dialogs.said();
    }

    /// The game notes each frame that it begins.
    std::string countingGame(const std::string& inEachFrame = ":") {
        return "connect; for ((n = 0; ; n++)); do echo $n >>'" + (folder.path() / "begun").string() + "'; " +
               inEachFrame + "; frame $n; done";
    }
    FrameNumber lastFrameBegun() { return std::ranges::count(readBytes(folder.path() / "begun"), '\n') - 1; }
    FrameNumber frame() { return session().moment()->position().frame; }

    bool isNoticed(const QString& text) {
        return std::ranges::any_of(window().findChildren<QLabel*>(),
                                   [&](const QLabel* it) { return it->isVisible() && it->text().contains(text); });
    }
};

TEST_F(LiveGame, NothingRunsUnlessTheUserAgrees) {
    EXPECT_THAT(debugFake(countingGame(), "Cancel"), testing::HasSubstr("runs the project's own code"));
    DialogScript opening({"Cancel"});
    EXPECT_FALSE(services().openers.open(folder.path() / "moth/project.godot"));
    EXPECT_FALSE(session().isActive());
    EXPECT_FALSE(exists(folder.path() / "begun"));
}

TEST_F(LiveGame, PausesTheGameAndStepsItByFrame) {
    debugFake(countingGame());
    waitUntil([&] { return frame() >= 5; });
    EXPECT_EQ(session().mode(), Mode::Playing);
    press(Qt::Key_F5);
    ASSERT_EQ(session().mode(), Mode::Paused);
    QTest::qWait(200);
    const FrameNumber paused = lastFrameBegun();
    stepTo(paused + 1);
    waitUntil([&] { return frame() == paused + 1; });
    QTest::qWait(100);
    EXPECT_EQ(lastFrameBegun(), paused + 1);
    EXPECT_EQ(positionOf("moth").x, static_cast<float>(paused + 1));
}

TEST_F(LiveGame, GoingBackLooksAtTheRecordAndPlayingCatchesUp) {
    debugFake(countingGame());
    waitUntil([&] { return frame() >= 5; });
    session().seekFrame(2);
    EXPECT_EQ(positionOf("moth").x, 2);
    EXPECT_THAT(label("runNote"), testing::HasSubstr("the game waits"));
    const FrameNumber reached = session().player()->lastFrame();
    press(Qt::Key_F5);
    waitUntil([&] { return frame() > reached + 40; });
    EXPECT_EQ(positionOf("moth").x, static_cast<float>(frame()));
}

TEST_F(LiveGame, ABreakpointHoldsTheGameInThatFrame) {
    constexpr FrameNumber wanted = 50;
    debugFake(countingGame(R"(((n == 50)) && echo '{"frame":50,"kind":"call","call":"land","object":"moth"}' >&3)"));
    session().addBreakpoint({.on = breakOn::Call{"land"}});
    waitUntil([&] { return session().hit().has_value(); });
    QTest::qWait(200);
    EXPECT_EQ(session().mode(), Mode::Paused);
    EXPECT_EQ(frame(), wanted);
    EXPECT_EQ(lastFrameBegun(), wanted);
}

TEST_F(LiveGame, FindBugsPausesTheGameAndSearchesWhatItHasDone) {
    debugFake(countingGame(R"(((n == 3)) && echo '{"frame":3,"kind":"warning","message":"odd"}' >&3)"));
    waitUntil([&] { return frame() >= 6; });
    trigger("findBugs");
    EXPECT_EQ(session().mode(), Mode::Paused);
    waitUntil([&] { return label("bugStatus").ends_with("1 note."); });
    clickRow("bugList", "Warning");
    EXPECT_LE(frame(), 3);
}

TEST_F(LiveGame, AnErrorPausesOnItsLineInTheGamesOwnFile) {
    folder.write("moth/moth.gd", "extends Node\nfunc flap(): wing.beat()\n");
    debugFake(R"(connect; frames 0 2
        echo '{"frame":3,"kind":"error","object":"moth","message":"no wing","source":"moth.gd:2"}' >&3; frames 3 1000)");
    waitUntil([&] { return session().mode() == Mode::Paused; });
    EXPECT_EQ(frame(), 3);
    const auto& editor = child<CodeEditor>();
    EXPECT_EQ(editor.textCursor().block().text(), "func flap(): wing.beat()");
    EXPECT_TRUE(editor.isReadOnly());
}

TEST_F(LiveGame, ACrashKeepsTheFramesWhichCanBeSavedEvenAfterStop) {
    debugFake("connect; frames 0 3; kill -KILL $$");
    waitUntil([&] { return isNoticed("The game crashed in frame 4"); });
    waitUntil([&] { return session().mode() == Mode::Trace; });
    EXPECT_EQ(positionOf("moth").x, 3);
    trigger("stop");
    const auto trace = loadTrace(saveWith("saveGameTrace", "moth.jsonl"));
    ASSERT_TRUE(trace);
    EXPECT_EQ(trace->player->lastFrame(), 3);
    EXPECT_EQ(trace->player->history().profile().folder, "moth");
}

TEST_F(LiveGame, AnUnsavedTraceIsNotLostWithoutAQuestion) {
    debugFake("connect; frames 0 3");
    waitUntil([&] { return session().mode() == Mode::Trace; });
    trigger("stop");
    {
        const DialogScript cancelled({"Cancel"});
        EXPECT_FALSE(window().close());
    }
    const auto path = folder.path() / "kept.jsonl";
    const DialogScript saved({"Save…", pathText(path)});
    trigger("new");
    const auto trace = loadTrace(path);
    ASSERT_TRUE(trace);
    EXPECT_EQ(trace->player->lastFrame(), 3);
    EXPECT_TRUE(services().unsavedWork.mayLeaveTab());
}

TEST_F(LiveGame, AHangIsToldAndStopKeepsTheFrames) {
    debugFake("connect; frames 0 3; sleep 1000");
    waitUntil([&] { return isNoticed("may hang"); });
    trigger("stop");
    EXPECT_EQ(session().mode(), Mode::Trace);
    EXPECT_EQ(frame(), 3);
}

TEST_F(LiveGame, ALongGameKeepsItsLatestFramesWithinTheBudget) {
    session().setBudgetBytes(10'000);
    debugFake("connect; frames 0 60; sleep 1000");
    waitUntil([&] { return frame() == 60; });
    EXPECT_GT(session().history()->firstFrame(), 0);
    const auto trace = loadTrace(saveWith("saveGameTrace", "moth.jsonl"));
    ASSERT_TRUE(trace);
    EXPECT_EQ(trace->player->history().firstFrame(), 0);
}

TEST_F(LiveGame, GodotInItsOwnWindowStopsAtASignalAndSteps) {
    debug(sourceFolder() / "tests/data/godot/coins/project.godot");
    ASSERT_TRUE(session().isLive());
    session().addBreakpoint(
        {.on = breakOn::Call{"_on_area_entered"}, .scope = Breakpoint::Scope::Object, .target = "Main/Coins/Coin3"});
    waitUntil([&] { return session().hit().has_value(); });
    EXPECT_EQ(frame(), 91);
    EXPECT_TRUE(stateOf("Main/Coins/Coin3").alive());
    QTest::qWait(200);
    EXPECT_EQ(session().player()->lastFrame(), 91);

    trigger("stepFrame");
    EXPECT_FALSE(stateOf("Main/Coins/Coin3").alive());
    const float x = positionOf("Main/Hero").x;
    trigger("stepFrame");
    waitUntil([&] { return frame() == 92; });
    EXPECT_EQ(positionOf("Main/Hero").x, x + 3);
}

TEST_F(LiveGame, AMissingEngineIsNamed) {
    settings.setValue(preference::godot, "no-such-godot");
    EXPECT_THAT(debug(folder.write("moth/project.godot", godotSettings), "OK"), testing::HasSubstr("no-such-godot"));
}

} // namespace
} // namespace fw::test
