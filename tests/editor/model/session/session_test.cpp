#include "editor/model/base/qt_text.h"
#include "editor/model/files/unpack_run.h"
#include "editor/panels/viewport/viewport.h"
#include "tests/editor/support/play_test.h"

#include <QApplication>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QProcess>
#include <QProgressBar>
#include <QRegularExpression>
#include <QTextBrowser>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

using Transport = PlayTest;

TEST_F(Transport, StepsByFramePhaseAndCallBothWays) {
    openScene(rangeScene);
    const Scene authored = document().snapshot();
    EXPECT_EQ(readout(), "Editing");

    const std::initializer_list<std::pair<QKeySequence, const char*>> story{
        {Qt::Key_F10, "Frame 0 · loaded"},
        {Qt::Key_F10, "Frame 1 · end"},
        {Qt::Key_F11, "Frame 2 · update · call 1 of 2"},
        {Qt::Key_F11, "Frame 2 · update · call 2 of 2"},
        {Qt::SHIFT | Qt::Key_F11, "Frame 2 · update · call 1 of 2"},
        {Qt::CTRL | Qt::Key_F10, "Frame 2 · update · done"},
        {Qt::Key_F10, "Frame 2 · end"},
        {Qt::CTRL | Qt::SHIFT | Qt::Key_F10, "Frame 2 · update · done"},
        {Qt::SHIFT | Qt::Key_F10, "Frame 1 · end"},
        {Qt::SHIFT | Qt::Key_F5, "Editing"},
        {Qt::Key_F11, "Frame 0 · load · call 1 of 1"}};
    for (const auto& [keys, position] : story) {
        press(keys);
        EXPECT_EQ(readout(), position) << keys.toString().toStdString();
    }
    EXPECT_EQ(label("runNote"), "next: init Door");
    EXPECT_EQ(document().snapshot(), authored);
    EXPECT_FALSE(document().isModified());
}

TEST_F(Transport, PlaysInRealTimeUntilPaused) {
    openScene(rangeScene);
    press(Qt::Key_F5);
    waitUntil([&] { return session().moment()->position().frame >= 6; });
    press(Qt::Key_F5);
    const Position paused = session().moment()->position();
    QTest::qWait(60);
    EXPECT_EQ(session().moment()->position(), paused);
    EXPECT_FALSE(stateOf("door").status.combined);
}

TEST_F(Transport, ActingInThePastBranchesUnlessTheReplayIsCancelled) {
    openScene(rangeScene);
    stepTo(7);
    session().seekFrame(3);
    EXPECT_THAT(label("runNote"), HasSubstr("the latest frame is 7"));
    Action removeSwitch;
    removeSwitch.kind = ActionKind::Remove;
    removeSwitch.target = "switch";

    session().request(removeSwitch);
    EXPECT_EQ(readout(), "Replaying");
    EXPECT_TRUE(child<QProgressBar>("replayProgress").isVisible());
    click("cancelReplay");
    EXPECT_EQ(readout(), "Frame 3 · end");
    EXPECT_EQ(session().player()->lastFrame(), 7);
    EXPECT_TRUE(session().queued().empty());

    session().request(removeSwitch);
    waitForReplay();
    EXPECT_EQ(session().player()->lastFrame(), 3);
    stepTo(7);
    EXPECT_TRUE(stateOf("door").status.combined);

    session().seekFrame(2);
    trigger("branch");
    waitForReplay();
    stepTo(7);
    EXPECT_FALSE(stateOf("door").status.combined) << "the removal went with the frames after 2";
}

TEST_F(Transport, ReplaysTheSameInputWithAnEditedScript) {
    openScript("function onKeyPress(self) self.object.position = {1, 0, 0} end");
    stepTo(1);
    session().tapKey("A");
    stepTo(3);
    EXPECT_EQ(positionOf("hero").x, 1);

    folder.write("hero.lua", "function onKeyPress(self) self.object.position = {2, 0, 0} end");
    press(Qt::Key_F6);
    waitForReplay();
    EXPECT_EQ(readout(), "Frame 3 · end");
    EXPECT_EQ(positionOf("hero").x, 2);

    press(Qt::SHIFT | Qt::Key_F5);
    folder.write("hero.lua", "function onKeyPress(self) self.object.position = {3, 0, 0} end");
    press(Qt::Key_F6);
    waitForReplay();
    EXPECT_EQ(readout(), "Frame 3 · end");
    EXPECT_EQ(positionOf("hero").x, 3);
}

using InputPanel = PlayTest;

TEST_F(InputPanel, TapsAndHoldsAKeyForTheComingFrame) {
    openScript(R"(function onKey(self, key) print("held " .. key) end
                  function onKeyPress(self, key) print("press " .. key) end
                  function onKeyRelease(self, key) print("release " .. key) end)");
    stepTo(0);
    showDock("input");
    showDock("log");
    type("inputKey", "left");
    click("tapKey");
    EXPECT_THAT(rows("pendingList"),
                ElementsAre("press Left | by you | frame 1 · between", StartsWith("release Left")));
    stepTo(1);
    click("holdKey");
    EXPECT_EQ(label("heldKeys"), "Held: Left");
    stepTo(3);
    click("holdKey");
    stepTo(5);
    EXPECT_THAT(rows("logList"),
                ElementsAre(StartsWith("press Left"), StartsWith("release Left"), StartsWith("held Left"),
                            StartsWith("press Left"), StartsWith("held Left"), StartsWith("release Left")));
}

TEST_F(InputPanel, TakesEitherDecimalMark) {
    showDock("input");
    for (const auto& [typed, scale] : {std::pair{"0,5", 0.5}, {"1.25", 1.25}}) {
        auto& box = child<QDoubleSpinBox>("timeScale");
        box.setFocus();
        box.selectAll();
        QTest::keyClicks(&box, typed);
        QTest::keyClick(&box, Qt::Key_Return);
        EXPECT_EQ(session().timeScale(), scale);
    }
}

TEST_F(InputPanel, GivesFramesWithNoneOneAndSeveralFixedSteps) {
    openScene(rangeScene);
    showDock("input");
    stepTo(0);
    for (const auto& [typed, shown] :
         {std::pair("5", "Frame 1: 5 ms, 0 fixed steps"), std::pair("20", "Frame 2: 20 ms, 1 fixed step"),
          std::pair("200", "Frame 3: 200 ms, 5 fixed steps (5 dropped)")}) {
        type("nextLength", typed);
        click("stepLength");
        EXPECT_EQ(label("lastLength"), shown);
    }
    type("timeScale", "3");
    press(Qt::Key_Return);
    press(Qt::Key_F10);
    EXPECT_EQ(label("lastLength"), "Frame 4: 50 ms, 2 fixed steps");

    session().seekFrame(1);
    type("nextLength", "60");
    click("stepLength");
    waitForReplay();
    EXPECT_EQ(label("lastLength"), "Frame 2: 60 ms, 3 fixed steps");
    EXPECT_EQ(session().player()->lastFrame(), 2);
}

TEST_F(InputPanel, AnotherSceneStartsAtNormalSpeed) {
    openScene(rangeScene);
    session().setTimeScale(0.25);
    openScene(rangeScene, "other.json");
    EXPECT_EQ(session().timeScale(), 1);
}

TEST_F(InputPanel, SpawnsAndSendsAsDeferredRequests) {
    openScene(rangeScene);
    showDock("input");
    stepTo(0);
    selection().select("switch");
    type("inputEvent", "hit");
    click("sendEvent");
    click("spawnPrefab");
    click("spawnPrefab");
    chooseForRow("pendingList", "spawn Bullet", "Withdraw");
    EXPECT_THAT(rows("pendingList"), ElementsAre(StartsWith("send \"hit\" to Switch"), StartsWith("spawn Bullet")));
    EXPECT_EQ(session().moment()->aliveCount(), 4U);
    stepTo(2);
    EXPECT_TRUE(stateOf("Bullet#1").alive());
    EXPECT_FALSE(stateOf("door").status.combined);
}

using RunFiles = PlayTest;

TEST_F(RunFiles, RunWithTheExportedRecordingRepeatsAPlayedRunByteForByte) {
    const auto scene = openScript(R"(
        function update(self, dt) print(string.format("%.9f %.9f", dt, math.random())) end
        function fixedUpdate(self) print("fixed") end
        function onKey(self, key) print("key " .. key) end
        function onMouse(self) print("mouse") end)");
    auto& viewport = child<gfx::Viewport>();
    const auto playOn = [&] {
        waitUntil([&, until = session().moment()->position().frame + 3] {
            return session().moment()->position().frame >= until;
        });
    };
    press(Qt::Key_F5);
    QTest::keyPress(&viewport, Qt::Key_Right);
    playOn();
    QTest::keyRelease(&viewport, Qt::Key_Right);
    EXPECT_TRUE(session().sendMouse({MouseButton::Left, true, {1.0 / 3, 0.1}}));
    session().setTimeScale(0.37);
    playOn();
    press(Qt::Key_F5);
    Action disable;
    disable.kind = ActionKind::Disable;
    disable.target = "hero";
    session().request(disable);
    press(Qt::Key_F10);

    const auto input = saveWith("exportRecording", "input.jsonl");
    const std::string exported = readBytes(saveWith("exportTrace", "trace.jsonl"));
    QProcess run;
    run.start(QCoreApplication::applicationDirPath() + "/framewalk",
              {"run", pathText(scene), "--frames", QString::number(session().player()->lastFrame()), "--input",
               pathText(input), "--trace", "-"});
    ASSERT_TRUE(run.waitForFinished(120'000));
    const QByteArray repeated = run.readAllStandardOutput();
    EXPECT_EQ(repeated.toStdString(), exported);

    // The export is a replay too, so compare with what the window recorded as it played.
    const History& played = *session().history();
    QList<QByteArray> lines = repeated.trimmed().split('\n');
    const QRegularExpression isRecord(R"re("kind":"(call|request|transition|log|warning|error)")re");
    lines.removeIf([&](const QByteArray& line) { return !isRecord.match(line).hasMatch(); });
    ASSERT_EQ(lines.size(), played.frame(played.lastFrame()).end);
    for (const Seq seq : played.messages()) {
        const auto record = played.record(seq).value_or(Record());
        EXPECT_THAT(lines[seq].toStdString(), HasSubstr('"' + std::get<MessageRecord>(record.what).text + '"'));
    }
    EXPECT_THAT(exported, testing::AllOf(HasSubstr("key Right"), HasSubstr("onMouse"), HasSubstr("\"disabled\"")));
}

TEST_F(RunFiles, ASavedRunOpensAtTheSameMomentWithoutItsFiles) {
    const auto scene = openScript("function onKey(self) self.object.position = {world.frame(), 0, 0} end");
    stepTo(1);
    session().holdKey("A", true);
    stepTo(5);
    press(Qt::SHIFT | Qt::Key_F10);
    press(Qt::SHIFT | Qt::Key_F11);
    const std::string position = readout();
    const auto saved = saveWith("saveRun", "bug.fwrun");
    std::filesystem::remove(scene);
    std::filesystem::remove(folder.path() / "hero.lua");

    reopenWindow();
    ASSERT_TRUE(services().openers.open(saved));
    waitForReplay();
    EXPECT_EQ(readout(), position);
    EXPECT_EQ(positionOf("hero").x, 3);
    EXPECT_EQ(session().player()->lastFrame(), 5);

    ASSERT_TRUE(std::filesystem::exists(document().folder() / "hero.lua"));
    folder.write(pathText(document().folder() / "hero.lua").toStdString(),
                 "function onKey(self) self.object.position = {-world.frame(), 0, 0} end");
    press(Qt::Key_F6);
    waitForReplay();
    EXPECT_EQ(positionOf("hero").x, -3);
}

TEST_F(RunFiles, SavingWarnsOfQueuedInputUntilThatIsSavedToo) {
    const auto warns = [&] {
        return std::ranges::any_of(window().findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().contains("saved without what you queued");
        });
    };
    openScene(rangeScene);
    stepTo(1);
    session().holdKey("A", true);
    saveWith("saveRun", "first.fwrun");
    EXPECT_TRUE(warns());
    stepTo(2);
    saveWith("saveRun", "second.fwrun");
    EXPECT_FALSE(warns());
}

TEST_F(RunFiles, AnotherEnginesCutOffTraceOpensAlone) {
    ASSERT_TRUE(services().openers.open(folder.write("other.jsonl", R"(
{"seq": 0, "frame": 1, "phase": "think", "kind": "call", "call": "ponder", "object": "wizard"}
{"seq": 1, "frame": 1, "phase": "think", "kind": "request", "request": "disable", "object": "castle", "by": 0}
{"seq": 2, "frame": 2, "phase": "state", "kind": "transition", "transition": "disabled", "object": "castle", "cause": 1}
{"seq": 3, "frame": 2, "pha)")));
    EXPECT_FALSE(services().commands.find("save")->isEnabled());
    QApplication::processEvents();
    EXPECT_EQ(session().mode(), PlaySession::Mode::Trace);
    EXPECT_THAT(child<QWidget>("notice").findChildren<QLabel*>().back()->text().toStdString(),
                HasSubstr("other.jsonl:5"));
    EXPECT_TRUE(services().commands.find("findBugs")->isEnabled());
    EXPECT_FALSE(services().commands.find("play")->isEnabled());
    session().seekFrame(1);
    EXPECT_THAT(rows("callsList"),
                testing::ElementsAre("think | 1 call", StartsWith("ponder wizard"), StartsWith("disable castle")));
    press(Qt::Key_F10);
    clickRow("callsList", "castle disabled");
    EXPECT_THAT(child<QTextBrowser>("whyText").toPlainText().toStdString(), HasSubstr("wizard"));
    EXPECT_FALSE(child<QWidget>("timelineView").grab().isNull());
}

TEST(UnpackRun, StaysInsideItsFolderAndSparesEdits) {
    const TempFolder temp;
    const auto base = temp.path() / "runs" / "bug";
    const auto folderFor = [&](FileSnapshots files) {
        return unpackRun({.scene = {}, .files = std::move(files)}, base)->folder;
    };
    const FileSnapshots files{{"a.lua", "a"}, {"../../../shared/b.lua", "b"}, {(temp.path() / "c.lua").string(), "c"}};
    const auto first = folderFor(files);
    EXPECT_EQ(readBytes(first / "../../../shared/b.lua"), "b");
    EXPECT_EQ(readBytes(base / "1/shared/b.lua"), "b");
    EXPECT_FALSE(std::filesystem::exists(temp.path() / "c.lua"));
    EXPECT_EQ(folderFor(files), first);

    EXPECT_NE(folderFor({{"a.lua", "other"}, {"../../../shared/b.lua", "b"}}), first);
    EXPECT_EQ(readBytes(first / "a.lua"), "a");
}

} // namespace
} // namespace fw::test
